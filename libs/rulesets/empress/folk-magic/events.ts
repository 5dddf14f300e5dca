import { defineEvent, earliest, idOf, on, oneOf, signed, type Reducer, type Timer } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { hasCome } from '../has-come.js';
import { Hex } from './hex.js';

export const FORMS = ['hasty', 'banked', 'permanent'] as const;
export const OUTCOMES = ['worked', 'failed', 'wasted'] as const;

export const CantripCast = defineEvent(
  'CantripCast',
  'A piece of folk magic worked, failed its check, or was wasted on one who could hold no more.',
  { target: idOf(Character), form: oneOf(FORMS), modifier: Type.Integer(), outcome: oneOf(OUTCOMES) },
  {
    shownTo: { owner: ['target', 'form', 'modifier', 'outcome'] },
    tell: ({ target, form, modifier, outcome }, words) =>
      `${words.subject} tried a ${form} cantrip of ${signed(modifier)} on ${words.name(Character, target)}, and it ${outcome === 'wasted' ? 'was wasted' : outcome}.`,
    tally: () => ({ cantripsCast: 1 }),
  },
);

export const LuckSacrificed = defineEvent(
  'LuckSacrificed',
  'The Luck score fell for good, to pay for a permanent hex.',
  { change: Type.Integer(), luck: Type.Integer() },
  {
    shownTo: { owner: ['change', 'luck'] },
    tell: ({ change, luck }, { subject }) => `${subject} gave up ${-change} Luck for good, leaving ${luck}.`,
  },
);

export const HexLaid = defineEvent(
  'HexLaid',
  'The character bears a hex.',
  { hex: Hex },
  {
    shownTo: { owner: ['hex'] },
    tell: ({ hex: { modifier, situation, until } }, words) =>
      `${words.subject} was given a hex of ${signed(modifier)} (${situation}), ${until === null ? 'for good' : `until ${words.date(until)}`}.`,
  },
);

export const HexTriggered = defineEvent(
  'HexTriggered',
  'The situation of a hex came true. Unless permanent, the hex is spent.',
  { hex: Hex },
  {
    shownTo: { owner: ['hex'] },
    tell: ({ hex }, { subject }) => `A hex gave ${subject} ${signed(hex.modifier)} (${hex.situation}).`,
  },
);

export const HexEnded = defineEvent(
  'HexEnded',
  'A hex is gone without being triggered.',
  { hex: Hex, ending: oneOf(['faded', 'dispelled', 'lifted']) },
  {
    shownTo: { owner: ['hex', 'ending'] },
    tell: ({ hex, ending }, { subject }) =>
      `The hex of ${signed(hex.modifier)} on ${subject} (${hex.situation}) ${ending === 'faded' ? ending : `was ${ending}`}.`,
    tally: ({ ending }) => (ending === 'faded' ? { hexesFaded: 1 } : undefined),
  },
);

function without(bearer: Character, { number }: Hex): Character {
  return { ...bearer, hexes: bearer.hexes.filter((hex) => hex.number !== number) };
}

export const hexReducers: Reducer<Character>[] = [
  on(CantripCast),
  on(LuckSacrificed, (giver: Character, { luck }) => ({ ...giver, luck })),
  on(HexLaid, (bearer: Character, { hex }) => ({ ...bearer, hexes: [...bearer.hexes, hex] })),
  on(HexTriggered, (bearer: Character, { hex }) => (hex.until === null ? bearer : without(bearer, hex))),
  on(HexEnded, (bearer: Character, { hex }) => without(bearer, hex)),
];

export const fadingTimer: Timer<Character> = {
  kind: 'hex',
  due: ({ hexes }) => earliest(hexes.map(({ until }) => until)),
  fire({ id, hexes }, world) {
    for (const hex of hexes) {
      if (hasCome(hex.until, world.now)) world.record(Character, id, HexEnded({ hex, ending: 'faded' }));
    }
  },
};
