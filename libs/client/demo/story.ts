import type { Json } from '../messages.js';
import { CHARACTERS, PLACES } from './cast.js';

export type Step = readonly [command: string, body: Json];

const wait = (by: object): Step => ['AdvanceTime', { by }];
const reside = (place: string, ...characters: string[]) =>
  characters.map((character): Step => ['Reside', { character, place }]);
const perform = (character: string, spell: string, how: object = {}): Step => [
  'PerformCeremony',
  { character, spell, ...how },
];

const wearsTheRing: Step = [
  'AdjustCorruption',
  { character: 'pell', points: 3, reason: 'Wore the dead king’s ring' },
];

const opening: Step[] = [
  ...PLACES.map((place): Step => ['CreatePlace', place]),
  ...CHARACTERS.map((character): Step => ['CreateCharacter', character]),
  ['ErectAltar', { place: 'abbey', alignment: 'lawful', value: 5000 }],
  ['ErectAltar', { place: 'barrow', alignment: 'chaotic', value: 2500 }],
  ...reside('abbey', 'odile', 'anselm'),
  ...reside('saltmarket', 'maren', 'pell', 'brannoch', 'corvane'),
  ...reside('cinder-stair', 'ysolde'),
];

const plagueYear: Step[] = [
  wait({ days: 12 }),
  perform('odile', 'Cure Disease', { assistants: ['anselm'] }),
  perform('maren', 'Detect Magic', { pace: 'hasty' }),
  wait({ months: 2 }),
  ['InterDead', { place: 'barrow', count: 600 }],
  ...reside('barrow', 'maren', 'pell'),
  wait({ weeks: 3 }),
  perform('maren', 'Speak with Dead', { assistants: ['pell'] }),
  perform('anselm', 'Bless'),
  wait({ seasons: 1 }),
  perform('maren', 'Dark Whisper', { pace: 'hasty' }),
  perform('ysolde', 'Ring of Fire'),
  wait({ months: 5 }),
  ['LearnSpell', { character: 'maren', spell: 'Animate Dead' }],
];

const barrowYear: Step[] = [
  wait({ months: 2 }),
  perform('maren', 'Animate Dead', { assistants: ['pell'] }),
  wait({ days: 9 }),
  perform('maren', 'Animate Dead', { pace: 'hasty' }),
  perform('pell', 'Choking Grip'),
  ...reside('drowned-choir', 'corvane'),
  wait({ months: 4 }),
  ...reside('saltmarket', 'corvane'),
  ...reside('barrow', 'brannoch'),
  perform('ysolde', 'Call Lightning', { corruptPurpose: true }),
  wait({ months: 3 }),
  perform('maren', 'Speak with Dead', { pace: 'methodical' }),
  wearsTheRing,
  wait({ months: 3 }),
];

const penitentYear: Step[] = [
  ...reside('abbey', 'maren', 'brannoch'),
  wait({ weeks: 2 }),
  perform('odile', 'Remove Curse', { assistants: ['anselm'] }),
  wait({ seasons: 2 }),
  perform('anselm', 'Protection from Evil', { pace: 'hasty' }),
  ['UpdateCharacter', { character: 'anselm', level: 5, reason: 'Held the abbey gate' }],
  wait({ months: 4 }),
  ...reside('barrow', 'maren'),
  wait({ months: 2, days: 5 }),
  perform('pell', 'Unseen Servant', { pace: 'hasty' }),
  perform('ysolde', 'Predict Weather'),
  wait({ hours: 19 }),
];

/** A plague fills a barrow, a scholar goes to question its dead, and an abbey tries to win her back. */
export const STORY: readonly Step[] = [...opening, ...plagueYear, ...barrowYear, ...penitentYear];

/** When all is played, the Judge finds that one step was entered wrongly. */
export const MISTAKE = {
  step: wearsTheRing,
  body: { ...wearsTheRing[1], character: 'maren' },
  reason: 'It was Maren who wore the ring, not Pell',
};
