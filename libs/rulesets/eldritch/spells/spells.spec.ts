import { describe, expect, it } from '@jest/globals';
import { ID_PATTERN } from '@leyline/kernel';
import { SPECTATOR } from '@leyline/kernel/testing';
import { Game, PEASANT, RA_RAMSES } from '../tabletop.fixture.js';
import { MOST_SPELLS } from '../words/rolls.js';
import { spellAggregate } from './aggregate.js';
import { Spell } from './spell.js';

const LISTED = [...(spellAggregate.catalogue?.keys() ?? [])];
const HEX = { name: 'Witch’s Hex', level: 2, shade: 'black', types: ['Death'] };

it('every world has the 351 listed spells', () => {
  const game = new Game();
  expect(LISTED.filter((id) => ID_PATTERN.test(id) && game.view(Spell, id, SPECTATOR))).toHaveLength(351);
  expect(game.view(Spell, 'animate-dead')).toMatchObject({ name: 'Animate Dead', level: 4, shade: 'black' });
});

describe('DefineSpell', () => {
  it.each(['hex', 'HEX', "witch's hex", 'Witch’s Hex', 'witchs-hex'])(
    'makes a spell that %j names',
    (spell) => {
      const game = new Game().with(RA_RAMSES);
      game.send('DefineSpell', { ...HEX, id: 'hex' });
      expect(game.send('LearnSpell', { character: 'ra-ramses', spell }).result).toMatchObject({
        spell: 'hex',
        corruption: 2,
      });
      expect(game.view(Spell, 'hex')).toMatchObject({ types: ['death'], listed: false });
    },
  );

  it.each([
    { name: 'ANIMATE DEAD' },
    { name: 'New', id: 'animate-dead' },
    { name: "witch's hex", id: 'other' },
    { name: 'New', id: 'witchs-hex' },
    { name: 'Hex' },
  ])('refuses %j, which is taken', (names) => {
    const game = new Game();
    game.send('DefineSpell', { ...HEX, id: 'hex' });
    expect(game.refusal('DefineSpell', { ...HEX, ...names }).code).toBe('already-exists');
  });
});

describe('LearnSpell', () => {
  it.each([
    ['enslave', 6],
    ['gate', 9],
    ['mirage', 0],
    ['atonement', 0],
  ])('%s costs %i corruption', (spell, corruption) => {
    const game = new Game().with(RA_RAMSES);
    game.send('LearnSpell', { character: 'ra-ramses', spell });
    expect(game.sheet('ra-ramses')).toMatchObject({
      corruption,
      repertoire: ['animate-dead', 'choking-grip', spell],
    });
  });

  it.each([
    ['ra-ramses', 'already-known'],
    ['peasant', 'not-a-caster'],
  ])('is refused for %s as %s', (character, code) => {
    expect(
      new Game().with(RA_RAMSES, PEASANT).refusal('LearnSpell', { character, spell: 'animate dead' }).code,
    ).toBe(code);
  });

  it('stops at a full repertoire, which still fits in an event', () => {
    const game = new Game();
    const repertoire = Array.from(
      { length: MOST_SPELLS },
      (_, index) =>
        game.send('DefineSpell', { ...HEX, id: `${index}`.padEnd(64, 'x'), name: `Hex ${index}` }).result.id,
    );
    game.with({ ...RA_RAMSES, repertoire, codices: repertoire });
    expect(game.refusal('LearnSpell', { character: 'ra-ramses', spell: 'bane' }).code).toBe(
      'repertoire-full',
    );
  });
});
