import { expect } from '@jest/globals';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play } from '../../random-play.fixture.js';
import { namesIn } from '../chapter.fixture.js';
import { Character } from '../characters/character.js';
import { USES } from '../holdings/state.js';
import { eldritch } from '../index.js';
import { research } from './chapter.js';
import { MENTU, QUINTUS } from './researchers.fixture.js';
import { TRAITS } from './shade-checklist.js';
import { FACILITIES } from './state.js';

const character = fc.constantFrom('quintus', 'mentu');
const spell = fc.constantFrom(...QUINTUS.repertoire.slice(0, 3), 'animate dead', 'bane', 'plague');
const name = fc.constantFrom('Ash', 'Bone');
const reason = fc.constant('The story calls for it');
const yes = sometimes(fc.constant(true));
const hitDice = between(1, 13);
const specialAbilities = sometimes(between(0, 3));
const item = between(1, 4).map((number) => `item-${number}`);
const progenitors = fc.constant([{ hitDice: 2 }, { hitDice: 9, alignment: 'chaotic' }]);
const rolls = sometimes(fc.constant({ research: [20] }));

/** Events of holdings that only research brings. */
export const FRUITS_OF_RESEARCH = ['MagicItemGained', 'CreatureGained'];

export const RESEARCH_PLAY: Play = {
  ruleset: eldritch,
  opening: [
    { name: 'CreateCharacter', body: QUINTUS },
    { name: 'CreateCharacter', body: MENTU },
    {
      name: 'CreatePlace',
      body: { name: 'Oubliette', area: 100, power: { source: 'chaos', rank: 'minor' }, hidden: true },
    },
    { name: 'Reside', body: { character: 'mentu', place: 'oubliette' } },
    { name: 'ScribeScroll', body: { character: 'quintus', spell: 'tenebrosity', rolls: { research: [20] } } },
  ],
  moves: [
    passing(
      12,
      between(0, 2000),
      between(1, 120).map((days) => days * 86_400),
    ),
    move(2, 'ResearchSpell', { character, spell, library: sometimes(between(0, 50_000)) }),
    move(1, 'ResearchSpell', {
      character,
      name,
      level: between(1, 8),
      types: fc.subarray(['enchantment', 'death', 'fire']),
      traits: fc.subarray([...TRAITS], { maxLength: 3 }),
    }),
    move(1, 'ResearchItem', { character, name }),
    move(3, 'PerformRitual', {
      character,
      spell: fc.constantFrom('symbol', 'holy word', 'gate'),
      store: sometimes(fc.constantFrom('ring', 'scroll')),
      rolls,
    }),
    move(1, 'InvestInFacility', {
      character,
      facility: fc.constantFrom(...FACILITIES),
      gp: between(-9000, 40_000),
    }),
    move(2, 'ScribeScroll', { character, spell, formula: yes }),
    move(2, 'BrewPotion', { character, spell, reversed: yes }),
    move(2, 'CreateMagicItem', {
      character,
      form: fc.constant('wand'),
      spell,
      use: fc.constantFrom(...USES),
      charges: sometimes(between(1, 2)),
    }),
    move(1, 'CreateMagicItem', { character, form: fc.constant('weapon'), bonus: between(1, 3) }),
    move(1, 'CreateMagicItem', { character, item, spell, charges: between(1, 2) }),
    move(6, 'UseMagicItem', { character, item, corruptPurpose: yes }),
    move(2, 'ShelveScroll', { character, item }),
    move(3, 'GiveItem', { character, item, to: character }),
    move(1, 'LoseItem', { character, item }),
    move(1, 'DesignConstruct', { character, name, hitDice, specialAbilities }),
    move(1, 'CreateConstruct', { character, name, hitDice: sometimes(hitDice) }),
    move(1, 'CreateCrossbreed', { character, name, progenitors, hitDice }),
    move(1, 'CreateUndead', { character, name, hitDice, specialAbilities, willing: yes }),
    move(1, 'BecomeUndead', { character, rolls: fc.constant({ research: [20] }), specialAbilities }),
    move(2, 'PerformBloodSacrifice', { character, hitDice: between(1, 4), xp: sometimes(between(0, 6000)) }),
    move(1, 'GatherCongregation', { character, gp: between(1000, 9000) }),
    move(1, 'NeglectCongregation', { character }),
    move(1, 'SetCongregation', {
      character,
      congregants: between(0, 3000),
      families: sometimes(between(0, 2500)),
      reason,
    }),
    move(1, 'AdjustDivinePower', { character, gp: between(-3000, 9000), reason }),
  ],
  options: [{}, { craftsmanshipOfTheAncients: true, memorialRule: 'howard' }],
  secret: { text: /oubliette/i, revealedBy: [] },
  covers: (name) => [...namesIn(research), ...FRUITS_OF_RESEARCH].includes(name),
  check(game) {
    for (const id of ['quintus', 'mentu']) {
      const {
        divinePower = 0,
        facilities = {},
        congregation,
        magicItems = [],
        creatures = [],
      }: any = game.view(Character, id);
      const amounts = [divinePower, congregation?.congregants ?? 0, ...Object.values(facilities)];
      expect(Math.min(...amounts)).toBeGreaterThanOrEqual(0);
      const ids = [...magicItems, ...creatures].map((each) => each.id);
      expect(new Set(ids).size).toBe(ids.length);
      expect(
        magicItems.flatMap((item: any) => item.powers).filter(({ charges }: any) => charges < 1),
      ).toEqual([]);
    }
  },
};
