import { describe, expect, it } from '@jest/globals';
import { DAY, HOUR, ROUND, TURN } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { Trial } from './trial.fixture.js';

const knowing = (spell: string, caster: object = {}, choices: object = {}) =>
  new Trial(undefined, { repertoire: [spell], ...caster }, choices);

describe('the detections', () => {
  it.each([
    'clairaudience, greater',
    'clairvoyance, greater',
    'find place of power',
    'locate distant object',
    'locate haunting',
  ])('%s lasts until its caster is hurt', (spell) => {
    const game = knowing(spell);
    game.cast('caster', spell);
    game.advance(HOUR);
    expect(game.conditions('caster')).toEqual(['sensing', 'concentrating']);
    game.hurt(1, [], 'caster');
    expect(game.conditions('caster')).toEqual([]);
  });

  it.each([
    ['clairaudience, greater', TURN, DAY],
    ['clairvoyance, greater', TURN, DAY],
    ['prophetic dream', ROUND, 7 * DAY],
  ])('%s takes %i seconds, and then waits %i', (spell, duration, wait) => {
    const game = knowing(spell);
    expect(game.cast('caster', spell)).toMatchObject({ duration, effect: { countsUntil: game.time + wait } });
    expect(game.refused('CastSpell', 'caster', { spell })).toBe('limit-reached');
  });

  it.each([
    [{}, 'no', 4],
    [{ 'Land Surveying': 1 }, 'no', 2],
    [{}, 'yes', 2],
  ])(
    'Lay of the Land, with %j and %s, throws for %i in secret until it fails',
    (proficiencies, option, needed) => {
      const game = knowing('lay of the land', { proficiencies });
      game.cast('caster', 'lay of the land', { option });
      game.advance(3 * TURN - 1);
      expect(game.recorded('SearchThrown')).toEqual([]);
      game.advance({ days: 10 });
      const throws = game.recorded('SearchThrown');
      expect(throws.findIndex(({ roll }) => roll < needed)).toBe(throws.length - 1);
      expect([throws[0].needed, game.conditions('caster')]).toEqual([needed, []]);
      expect(JSON.stringify(game.history(player('caster')))).not.toMatch(/SearchThrown|"sides":20/);
    },
  );

  it('Locate Haunting senses the nearest undead within 12 miles, or the one that is named', () => {
    const game = new Trial({
      near: { race: 'zombie' },
      far: { race: 'spectre' },
      beyond: { race: 'skeleton' },
    });
    for (const [id, north] of Object.entries({ caster: 0, near: 3, far: -12, beyond: 13 })) {
      game.withPlace(`${id}-home`).send('LocatePlace', { place: `${id}-home`, east: 0, north });
      game.reside(id, `${id}-home`);
    }
    const sensed = (...subjects: string[]) => game.work('locate haunting', { subjects }).haunting;
    expect(sensed()).toEqual({ creature: 'zombie', miles: 3, direction: 'north' });
    expect(sensed('far')).toEqual({ creature: 'spectre', miles: 12, direction: 'south' });
    expect(sensed('beyond')).toBeNull();
    game.kill('near');
    expect(sensed().creature).toBe('spectre');
  });

  it('Prophetic Dream waits for the caster’s next sleep', () => {
    const game = knowing('prophetic dream');
    game.cast('caster', 'prophetic dream');
    game.advance({ days: 3 });
    expect(game.conditions('caster')).toEqual(['enchanted']);
    game.rest('caster');
    expect(game.conditions('caster')).toEqual([]);
  });

  it('Shared Dream leaves its caster helpless for a round a level, or until they give up waiting', () => {
    const game = knowing('counterspell');
    game.work('shared dream', { option: 'awake' });
    game.advance(HOUR);
    expect(game.barred('caster')).toBe('incapacitated');
    game.work('shared dream');
    game.advance({ rounds: 9 });
    expect(game.barred('caster')).toBeNull();
    game.work('shared dream', { option: 'awake' });
    game.act('EndEffect', 'caster', { spell: 'shared dream' }, player('caster'));
    expect(game.barred('caster')).toBeNull();
  });
});

describe('Contact Other Sphere, asked for a formula,', () => {
  const spell = 'contact other sphere';
  const dreamer = () => knowing(spell, {}, { options: { eldritchDreams: true } });

  it('gives a text to study for a week, and counts a question a level', () => {
    const game = dreamer();
    const rolls = { effect: [100, 1, 1] };
    const { effect } = game.cast('caster', spell, { option: '12', askFor: 'spellward', questions: 1, rolls });
    expect([effect.formula, effect.answers.length]).toEqual(['spellward', 1]);
    expect(game.sheet('caster').conditions).toMatchObject([{ kind: 'insane', until: game.time + 28 * DAY }]);
    game.advance({ weeks: 4 });
    expect(game.act('StudySpell', 'caster', { spell: 'spellward' }, player('caster')).duration).toBe(7 * DAY);
  });

  it('gives none above the caster’s questions, or without the option', () => {
    expect(dreamer().cast('caster', spell, { askFor: 'permanency' }).effect.formula).toBeNull();
    const refusal = knowing(spell).refusal('CastSpell', { character: 'caster', spell, askFor: 'spellward' });
    expect(JSON.stringify(refusal)).toContain('eldritch dreams');
  });
});

describe('Spiritwalk', () => {
  function walking(): Trial {
    const game = knowing('counterspell');
    game.work('spiritwalk');
    return game;
  }

  it.each<[string, (game: Trial) => unknown]>([
    ['an hour a level', (game) => game.advance({ hours: 9 })],
    [
      'the walker’s will',
      (game) => game.act('EndEffect', 'caster', { spell: 'spiritwalk' }, player('caster')),
    ],
    ['Dispel Evil', (game) => game.work('dispel evil', { subjects: ['caster'] })],
  ])('holds the body in a trance, which %s ends', (_, end) => {
    const game = walking();
    expect(game.barred('caster')).toBe('incapacitated');
    end(game);
    expect(game.barred('caster')).toBeNull();
  });

  it('kills at its end one whose body is destroyed', () => {
    const game = walking();
    game.hurt(40, [], 'caster');
    expect(game.conditions('caster')).toEqual(['spiritwalking']);
    game.advance({ hours: 9 });
    expect(game.conditions('caster')).toEqual(['dead']);
  });

  it('leaves catatonic one whose spirit is destroyed, until Restore Life and Limb', () => {
    const game = walking();
    game.work('spiritwalk', { option: 'destroyed' });
    game.advance({ years: 1 });
    game.work('dispel magic', { subjects: ['caster'] });
    expect(game.conditions('caster')).toEqual(['catatonic']);
    game.work('restore life and limb', { subjects: ['caster'] });
    expect(game.barred('caster')).toBeNull();
  });
});
