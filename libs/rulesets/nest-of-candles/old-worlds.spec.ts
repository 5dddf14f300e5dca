import { expect, it } from '@jest/globals';
import { Spell } from './spells/spell.js';
import { Game } from './tabletop.fixture.js';

// Events as release 0.1.0 stored them.

const ABILITIES = { str: 10, dex: 10, con: 10, int: 10, wis: 12, cha: 13 };
const of = (type: string, data: Record<string, unknown>) => ({ stream: 'character/ada', type, data });

function resumed(classes: object, ...events: ReturnType<typeof of>[]): Game {
  const created = of('CharacterCreated', {
    name: 'Ada',
    level: 4,
    classes,
    race: null,
    npc: false,
    alignment: 'neutral',
    deity: null,
    abilities: ABILITIES,
    feats: [],
    maxHitPoints: 30,
    fortitude: 0,
    diplomacy: 0,
    levelsEarned: 0,
    inTown: true,
    loa: null,
    hasSpellbook: true,
    spells: [],
  });
  return new Game().resume([created, ...events]);
}

it('gives back an effect and a drain that were running when the Judge rewrote the scores', () => {
  const effect = { name: 'Poison', ability: 'cha', change: -3, until: 600 };
  const game = resumed(
    { rogue: 4 },
    of('AbilityEffectBegan', { effect }),
    of('AlignmentChanged', { from: 'neutral', to: 'neutral-good', by: 'drain', drain: { wis: 2, cha: 2 } }),
    of('CharacterUpdated', { abilities: { ...ABILITIES, wis: 10, cha: 9 }, reason: 'A slip' }),
  );
  expect(game.sheet('ada')).toMatchObject({
    abilities: { wis: 10, cha: 9 },
    effects: [effect],
    drain: { wis: 2, cha: 2 },
    will: 0,
    hasSoul: true,
  });
  game.advance(600);
  expect(game.recorded('AbilityEffectEnded')).toEqual([{ effect }]);
  game.train('ada', 'rogue');
  expect(game.sheet('ada').abilities).toMatchObject({ wis: 12, cha: 14 });
});

it('ends an aspect on time, with its wounds in proportion', () => {
  const aspect = {
    creature: 'giant-ant',
    cr: 2,
    power: 'body',
    quality: null,
    fullAttacks: 0,
    abilities: { con: 17 },
    hitPoints: 60,
    hiveMind: false,
    vassals: [],
    lentBy: null,
    until: 600,
  };
  const game = resumed(
    { vaudin: 4 },
    of('AspectAssumed', { aspect }),
    of('DamageChanged', { change: 40, total: 40, cause: 'judge' }),
  );
  game.advance(599);
  expect(game.sheet('ada')).toMatchObject({ aspect, hitPoints: 20, effects: [] });
  game.advance(1);
  expect(game.sheet('ada')).toMatchObject({ aspect: null, hitPoints: 10 });
});

it('takes the spell levels of a Charisma bonus that ends after the upgrade', () => {
  const game = resumed(
    { arcanist: 4 },
    of('PagesDictated', { change: 0, spellLevels: 0, charismaBonuses: [1, 1, 1, 1], cause: 'creation' }),
    of('AbilityEffectBegan', { effect: { name: 'Cloak', ability: 'cha', change: 3, until: 600 } }),
    of('LevelGained', {
      level: 5,
      class: 'arcanist',
      classLevel: 5,
      abilityIncrease: null,
      training: 'buddy',
    }),
    of('PagesDictated', { change: 16, spellLevels: 16, charismaBonuses: [3, 3, 3, 3, 3], cause: 'level' }),
  );
  expect(game.sheet('ada').spellLevels).toBe(16);
  game.advance(600);
  expect(game.sheet('ada').spellLevels).toBe(6);
});

it('leaves to the Judge all that a spell does which was defined by name alone', () => {
  const data = { name: 'Ward', levels: { arcanist: 2, vaudin: null }, level: 2, needsResearch: false };
  const game = new Game().resume([{ stream: 'spell/ward', type: 'SpellDefined', data }]);
  expect(game.view(Spell, 'ward')).toMatchObject({ ...data, effects: [], leftToJudge: 'All that it does.' });
});
