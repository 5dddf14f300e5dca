import { expect } from '@jest/globals';
import { DAY, HOUR, idIn } from '@leyline/kernel';
import type { Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play, type Step } from '../random-play.fixture.js';
import { MARKS } from './marks/table/index.js';
import { Character, LOSSES } from './sheet/character.js';
import { empress } from './index.js';
import { BOOK_SPELLS } from './spells/list/index.js';
import { NATURES } from './words.js';

const CAST = ['vex', 'oona', 'moth', 'bran'];
const UNKNOWN = ['flight', 'analyze-magic', 'prophesy'];
const SPELLS = [...BOOK_SPELLS.values()].filter(({ id }) => !UNKNOWN.includes(id));
const idsOf = (spells: typeof SPELLS) => spells.map(({ id }) => id);
const step = (name: string, body: object): Step => ({ name, body });

const MAGICIAN = {
  hitPoints: 15,
  cantrips: 4,
  luck: 16,
  spells: idsOf(SPELLS),
  startingMarks: 'none',
  freeSpells: 1,
  texts: UNKNOWN,
};

const OPENING: readonly Step[] = [
  step('CreateCharacter', {
    ...MAGICIAN,
    name: 'Vex',
    tradition: 'sorcerer',
    level: 8,
    modifiers: { mind: 2 },
  }),
  step('CreateCharacter', {
    ...MAGICIAN,
    name: 'Oona',
    tradition: 'mystic',
    level: 4,
    markType: 'purification',
  }),
  step('CreateCharacter', {
    ...MAGICIAN,
    name: 'Moth',
    tradition: 'mystic',
    level: 1,
    markType: 'corruption',
  }),
  step('CreateCharacter', { name: 'Bran', tradition: 'none', level: 0, hitPoints: 6, wounds: 6 }),
  step('GiveMark', { character: 'oona', mark: 'daily-drink' }),
  step('GiveMark', { character: 'oona', mark: 'slow-to-strike' }),
  step('GiveMark', { character: 'moth', mark: 'daily-potion' }),
  step('InflictAilment', { character: 'bran', ailment: 'Ague', kind: 'disease' }),
  step('CraftFocus', { character: 'vex', focus: 'Staff', surface: 40, days: 4 }),
  step('AdvanceTime', { by: 4 * DAY }),
  step('CastCantrip', { character: 'moth', target: 'bran', luck: 1, dc: 1, situation: 'In a fight' }),
  step('CastSpell', { character: 'vex', spell: 'strength', focus: 'Staff' }),
  step('CastSpell', { character: 'oona', spell: 'hidden-pocket' }),
  step('CastCantrip', { character: 'oona', luck: 1, dc: 1, hasty: true, ready: true }),
  step('AdvanceTime', { by: HOUR }),
  step('DefineSpell', { name: 'Rime', level: 1, duration: { unit: 'minutes' } }),
  step('LearnSpell', { character: 'moth', spell: 'rime', mark: 'tail' }),
];

const one = fc.constantFrom;
const character = one(...CAST);
const magician = one('vex', 'oona', 'moth');
const mystic = one('oona', 'moth');
const sorcerer = one('vex');
const focus = one('Staff', 'Staff', 'Wand');
const reason = one('The story calls for it');
const yes = sometimes(one(true));
const unknown = one(...UNKNOWN);
const mark = one('daily-drink', 'daily-potion', 'slow-to-strike');
const hazardous = one('earthquake', 'entangle-area', 'phantasmal-castle');
const dc = between(2, 16);
const number = between(1, 3);

const RIME = [
  { kind: 'harm', dice: { count: 1, sides: 4 }, halvedBySave: true },
  {
    kind: 'lay',
    pool: '1d4',
    hooks: [{ kind: 'absorb', each: '1d2' }],
    onEnd: [{ kind: 'heal', dice: { count: 1, sides: 4 } }],
  },
];

const MILDER_MARKS = MARKS.rows.map((row) =>
  row.id === 'slow-to-strike' ? { ...row, test: { ability: 'spirit', dc: 10 } } : row,
);

const MOVES = [
  passing(1, fc.constant(370 * DAY)),
  passing(16, between(0, 600), between(0, 2 * DAY), between(0, 2 * DAY), between(0, 40 * DAY)),
  move(8, 'CastSpell', { character: magician, spell: one(...idsOf(SPELLS)), coven: yes, interrupted: yes }),
  move(12, 'CastSpell', {
    character: magician,
    spell: one(...idsOf(SPELLS.filter(({ aim }) => aim !== 'none'))),
    targets: fc.tuple(character),
    unwilling: yes,
  }),
  move(5, 'CastSpell', {
    character: mystic,
    spell: one('cure-disease', 'dominate-mind', 'lucky-charm', 'counterspell'),
    targets: one(['bran'], ['oona']),
  }),
  move(2, 'CastSpell', { character: magician, spell: one('coven-magic'), targets: fc.tuple(mystic) }),
  move(4, 'CastSpell', { character: mystic, spell: hazardous }),
  move(1, 'CastSpell', {
    character: magician,
    spell: one('teleportation-gate'),
    choices: one({ destination: 'Home' }),
  }),
  move(3, 'CastSpell', { character: sorcerer, spell: one('strength', 'seance'), focus }),
  move(3, 'ReleaseSpell', { character: sorcerer, spell: one('strength', 'seance') }),
  move(8, 'ResolveHazard', {
    character: mystic,
    spell: hazardous,
    target: one('bran', 'vex', undefined),
    rolls: one(undefined, { resist: [1] }),
  }),
  move(2, 'EndEffect', { character: mystic, spell: hazardous }),
  move(1, 'EndEffect', { character: mystic, spell: one('hidden-pocket') }),
  move(2, 'InvokeLuckyCharm', { character, ready: yes }),
  move(1, 'TakeReading', { character: magician, place: one('Home') }),
  move(1, 'DefineSpell', {
    name: one('Frost'),
    level: between(1, 5),
    damage: one({ count: 1, sides: 6, per: 'power' }),
  }),
  move(1, 'UpdateSpell', {
    spell: one('rime'),
    reason,
    effects: fc.oneof(one(RIME), one(...SPELLS.map(({ effects }) => effects))),
  }),
  move(2, 'CastSpell', { character: one('moth'), spell: one('rime'), targets: fc.tuple(character) }),
  move(2, 'CastSpell', {
    character: mystic,
    spell: one('ignite'),
    targets: fc.tuple(character),
    choices: one({ flammable: true }),
  }),
  move(3, 'EndEffect', {
    character,
    spell: one('sleep', 'imprison-beyond', 'banish-demon', 'enslave-beast'),
  }),
  move(1, 'RestrictSpell', { character: sorcerer, spell: one('sleep'), needs: sometimes(one('moonlight')) }),
  move(3, 'CraftFocus', { character: sorcerer, focus, surface: one(40), days: between(1, 4) }),
  move(1, 'BreakFocus', { character: sorcerer, focus }),
  move(1, 'SetFocusContact', { character: sorcerer, focus, inContact: fc.boolean() }),
  move(3, 'HarmCharacter', { character, wounds: between(0, 8), damage: sometimes(between(1, 3)), fire: yes }),
  move(2, 'Recover', { character, damage: sometimes(between(1, 9)), luckSpent: sometimes(between(1, 9)) }),
  move(1, 'InflictAilment', { character, ailment: one('Ague'), kind: one('disease', 'injury') }),
  move(1, 'RemoveAilment', { character, ailment: one('Ague') }),
  move(1, 'ChooseSpell', { character: magician, spell: unknown }),
  move(1, 'StudySpell', { character: magician, spell: unknown }),
  move(1, 'InventSpell', { character: magician, spell: unknown }),
  move(1, 'LearnSpell', { character: magician, spell: unknown }),
  move(1, 'GiveMark', { character: mystic, severity: between(1, 4) }),
  move(1, 'RemoveMark', { character: mystic, mark, reason }),
  move(1, 'AmendRules', { tables: one({ marks: MILDER_MARKS }), reason }),
  move(2, 'TestMark', { character: mystic, mark }),
  move(2, 'TendMark', { character: mystic, mark }),
  move(2, 'ViolateStricture', { character: mystic, mark }),
  move(4, 'Cleanse', { character: mystic }),
  move(2, 'CastCantrip', {
    character: magician,
    target: character,
    luck: between(1, 6),
    dc,
    situation: one('At sea'),
    curse: yes,
    hasty: fc.boolean(),
    ready: yes,
  }),
  move(1, 'WorkHex', {
    character: magician,
    target: character,
    luck: between(1, 4),
    dc,
    situation: one('At sea'),
    vessel: one('A tattoo'),
    targetPays: yes,
  }),
  move(2, 'TriggerHex', { character: one('bran'), number, ready: yes }),
  move(1, 'LiftHex', { character: one('bran'), number }),
  move(2, 'GiveConsent', { character: mystic, to: sorcerer }),
  move(2, 'WithdrawConsent', { character: mystic, to: sorcerer }),
  move(2, 'UpdateCharacter', {
    character,
    reason,
    tradition: sometimes(one('mystic', 'sorcerer', 'none')),
    level: sometimes(between(0, 12)),
    modifiers: sometimes(fc.record({ spirit: between(-4, 4) })),
    luck: sometimes(between(0, 20)),
    fatigue: sometimes(between(0, 9)),
    wounds: sometimes(one(0)),
    nature: sometimes(one(...NATURES)),
    dead: sometimes(fc.boolean()),
  }),
  move(4, 'InterruptActivity', { character: magician }),
  move(1, 'RetireCharacter', { character, reason }),
];

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

function invariants(game: Tabletop, id: string): Record<string, boolean> {
  const sheet: any = game.view(Character, id);
  const { foci, effects, hexes, spells, retired, activity } = sheet;
  const changes = game.log.filter(({ stream, type }) => idIn(stream) === id && type.startsWith('Loss'));
  const explained = (loss: string) =>
    sum(changes.map(({ data }) => (data.loss === loss ? Number(data.change) : 0)));
  return {
    'events explain each loss': LOSSES.every((loss) => explained(loss) === sheet[loss]),
    'nothing is negative': [...LOSSES, 'luck', 'freeSpells'].every((count) => sheet[count] >= 0),
    'no spell is known twice': new Set(spells).size === spells.length,
    'no focus overflows': foci.every(
      (each: any) => sum(each.spells.map(({ level }: any) => level)) <= each.capacity,
    ),
    'runes fit their focus': foci.every(({ capacity, surface }: any) => capacity * 4 <= surface),
    'only a focus in hand is unpaused':
      retired || activity?.command === 'CraftFocus' || foci.every(({ pausedAt }: any) => pausedAt !== null),
    'nothing outlasts its time':
      retired || [...effects, ...hexes].every(({ until }) => (until ?? Infinity) > game.time),
  };
}

export const EMPRESS_PLAY: Play = {
  ruleset: empress,
  opening: OPENING,
  moves: MOVES,
  options: [{}, { strain: 'mental', cantripDc: 12 }],
  rareEvents: ['QuakeEnded'],
  secret: { text: /falseAnswer|"purpose":"seance"/, revealedBy: [] },
  check(game) {
    const broken = CAST.flatMap((id) =>
      Object.entries(invariants(game, id)).flatMap(([rule, holds]) => (holds ? [] : `${id}: ${rule}`)),
    );
    expect(broken).toEqual([]);
  },
};
