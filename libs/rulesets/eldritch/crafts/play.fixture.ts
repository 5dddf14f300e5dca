import { expect } from '@jest/globals';
import { DAY } from '@leyline/kernel';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play } from '../../random-play.fixture.js';
import { namesIn } from '../chapter.fixture.js';
import { Character } from '../characters/character.js';
import { eldritch } from '../index.js';
import { FRUITS_OF_RESEARCH } from '../research/play.fixture.js';
import { PEASANT } from '../sheets.fixture.js';
import { crafts } from './chapter.js';
import { OCCULTIST, STATUETTE } from './workbench.fixture.js';

const CAST = ['ra-ramses', 'ashanti', 'peasant'];

const character = fc.constantFrom(...CAST);
const maker = fc.constantFrom('ra-ramses', 'ra-ramses', 'ashanti');
const item = between(1, 5).map((number) => `item-${number}`);
const spell = fc.constantFrom('fear', 'counterspell', 'phoenix aura');
const kind = fc.constantFrom('disposable', 'rechargeable');
const types = fc.uniqueArray(fc.constantFrom('death', 'protection', 'fire'), { minLength: 1, maxLength: 2 });
const tradition = fc.constantFrom('chthonic', 'runic');
const yes = sometimes(fc.constant(true));
const storing = {
  character: maker,
  pace: sometimes(fc.constantFrom('hasty', 'methodical')),
  assistants: sometimes(fc.constant(['ashanti'])),
  interrupted: sometimes(fc.boolean()),
};

export const CRAFTS_PLAY: Play = {
  ruleset: eldritch,
  options: [{}, { memorialRule: 'lovecraft', ashleyJWilliams: true }],
  covers: (name) => namesIn(crafts).includes(name) && !FRUITS_OF_RESEARCH.includes(name),
  opening: [
    ...[
      { ...OCCULTIST, proficiencies: { alchemy: 2, theology: 1 } },
      { ...OCCULTIST, name: 'Ashanti', level: 5 },
      { ...PEASANT, proficiencies: { theology: 1 } },
    ].map((body) => ({ name: 'CreateCharacter', body })),
    {
      name: 'PlaceItem',
      body: { ...STATUETTE, character: 'ra-ramses', tradition: 'chthonic', identified: true },
    },
    { name: 'AcquireComponents', body: { character: 'ra-ramses', value: 300, spell: 'fear' } },
  ],
  moves: [
    passing(
      14,
      between(0, 40_000),
      between(1, 90).map((days) => days * DAY),
    ),
    move(8, 'CreateTrinket', {
      ...storing,
      spell,
      kind,
      substitutes: yes,
      components: sometimes(fc.tuple(item)),
    }),
    move(5, 'RechargeTrinket', { ...storing, item }),
    move(6, 'UseTrinket', { character: maker, spell, item: sometimes(item), interrupted: yes }),
    move(4, 'IdentifyItem', { character, item }),
    move(2, 'SalvageTrinket', { character: maker, item }),
    move(2, 'CreateTalisman', {
      character: maker,
      bonus: between(1, 4),
      types,
      substitutes: yes,
      formula: yes,
    }),
    move(3, 'AcquireComponents', {
      character,
      value: between(1, 400),
      spell: sometimes(spell),
      metamphora: yes,
    }),
    move(2, 'StoreComponents', { character, item }),
    move(3, 'PlaceItem', { character, tradition, spell, kind, maker: sometimes(maker), identified: yes }),
    move(1, 'PlaceItem', { character, tradition, bonus: between(1, 4), types, identified: fc.boolean() }),
    move(4, 'GiveItem', { character, item, to: character, taken: yes }),
    move(2, 'LoseItem', { character, item, fate: fc.constantFrom('lost', 'sold', 'destroyed') }),
    move(1, 'AcceptGifts', { character, from: fc.subarray(CAST) }),
    move(3, 'PerformCeremony', { character, spell, codex: yes }),
    move(3, 'PurifyStigma', { character: maker }),
    move(2, 'InterruptActivity', { character }),
  ],
  check(game) {
    for (const id of CAST) {
      const { trinkets, talismans, curios, specialComponents }: any = game.view(Character, id);
      const ids = [...trinkets, ...talismans, ...curios, ...specialComponents].map((each) => each.id);
      expect(new Set(ids).size).toBe(ids.length);
      expect(specialComponents.filter(({ value }: any) => value <= 0)).toEqual([]);
      expect(trinkets.filter((each: any) => each.kind === 'disposable' && each.charged === false)).toEqual(
        [],
      );
    }
  },
};
