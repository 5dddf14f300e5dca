import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { figureIn } from '../index.js';
import { Trial } from './trial.fixture.js';

function after(spell: string): Trial {
  const game = new Trial(undefined, { repertoire: [spell, 'counterspell'] });
  game.cast('caster', spell);
  return game;
}

describe('a conjured creature', () => {
  it.each([
    ['conjure cacodemon spawn', DAY],
    ['conjure imp', DAY],
    ['conjure hellion', DAY],
    ['conjure dybbuk', 2 * HOUR],
    ['conjure fiend', 2 * HOUR],
  ])('of %s serves for %i seconds, once a day, and leaves in peace', (spell, seconds) => {
    const game = after(spell);
    game.advance(seconds - 1);
    expect(game.conditions('caster')).toEqual(['served', 'concentrating']);
    expect(game.refused('CastSpell', 'caster', { spell })).toBe('limit-reached');
    game.advance(1);
    expect(game.conditions('caster')).toEqual([]);
  });

  it.each([
    ['conjure imp', 'dispel magic'],
    ['conjure elemental', 'dispel evil'],
    ['conjure genie', 'dispel magic'],
  ])('of %s turns on a caster who casts again, until %s', (spell, remedy) => {
    const game = after(spell);
    game.cast('caster', 'counterspell');
    game.work('counterspell', { subjects: ['caster'] });
    expect(game.conditions('caster')).toEqual(['beset']);
    game.work(remedy, { subjects: ['caster'] });
    expect(game.conditions('caster')).toEqual([]);
  });

  it('is dismissed safely, as Ixubix was, but breaks loose from a sleeper', () => {
    const game = after('conjure cacodemon spawn');
    game.act('EndEffect', 'caster', { spell: 'conjure cacodemon spawn' }, player('caster'));
    expect(game.conditions('caster')).toEqual([]);
    game.work('conjure elemental');
    game.rest('caster');
    expect(game.conditions('caster')).toEqual(['beset']);
  });

  it('of Brazen Bull goes home when concentration fails', () => {
    const game = after('brazen bull');
    expect(game.conditions('caster')).toEqual(['served', 'concentrating']);
    game.hurt(1, [], 'caster');
    expect(game.conditions('caster')).toEqual([]);
  });
});

describe('a summoning', () => {
  it.each([
    ['summon hell hounds', 7, { months: 1 }],
    ['summon insect swarm', 1, { days: 1 }],
    ['summon manes', 9, { days: 1 }],
    ['summon ooze', 1, { days: 1 }],
    ['summon shadows', 4, { weeks: 1 }],
  ])('by %s brings %i for %j, with no need to concentrate', (spell, count, span) => {
    const game = new Trial();
    expect(figureIn(game.work(spell, { rolls: { effect: [4] } }), 'number summoned')).toBe(count);
    game.hurt(1, [], 'caster');
    game.advance(game.rules.seconds(span) - 1);
    expect(game.conditions('caster')).toEqual(['served']);
    game.advance(1);
    expect(game.conditions('caster')).toEqual([]);
  });

  it('of an invisible stalker lasts until it is dispelled', () => {
    const game = after('summon invisible stalker');
    game.advance({ years: 1 });
    expect(game.conditions('caster')).toEqual(['served']);
    game.work('dispel magic', { subjects: ['caster'] });
    expect(game.conditions('caster')).toEqual([]);
  });

  it('of weather lasts six turns a level', () => {
    const game = after('summon weather');
    expect(game.sheet('caster').effects).toMatchObject([{ until: game.time + 84 * TURN }]);
  });
});
