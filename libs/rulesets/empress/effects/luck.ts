import { defineEvent, nullable, on, oneOf, signed, type Reducer } from '@leyline/kernel/public';
import { withEffect, withoutEffect } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { Hex, isReadied, type Borne } from '../sheet/effect.js';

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

export const LuckReadied = defineEvent(
  'LuckReadied',
  'A hex or a charm will bear on the next throw that Leyline makes for the character.',
  {
    modifier: Type.Integer(),
    number: Type.Optional(Type.Integer()),
    until: Type.Optional(
      nullable(Type.Integer(), { description: 'When it lapses. Null if no clock ends it' }),
    ),
  },
  {
    shownTo: { owner: ['modifier', 'number', 'until'] },
    tell: ({ modifier }, { subject }) => `${subject} was given ${signed(modifier)} on the next throw.`,
  },
);

export const LuckLapsed = defineEvent(
  'LuckLapsed',
  'No throw came in time for readied Luck.',
  { number: Type.Integer(), modifier: Type.Integer() },
  {
    shownTo: { owner: ['number', 'modifier'] },
    tell: ({ modifier }, { subject }) => `The ${signed(modifier)} readied for ${subject} went unused.`,
  },
);

export const luckReducers: Reducer<Character>[] = [
  on(HexLaid, (bearer: Character, { hex }) => withEffect<Borne, Character>(bearer, hex)),
  on(HexTriggered, (bearer: Character, { hex }) =>
    hex.until === null ? bearer : withoutEffect(bearer, hex.number),
  ),
  on(HexEnded, (bearer: Character, { hex }) => withoutEffect(bearer, hex.number)),
  // Of two that are as great only the longer can count, so the list stays short.
  on(LuckReadied, (bearer: Character, { modifier, number = 0, until = null }) => {
    const twin = bearer.effects.find((each) => isReadied(each) && each.readied === modifier);
    if (twin && (twin.until ?? Infinity) >= (until ?? Infinity)) return bearer;
    return withEffect<Borne, Character>(twin ? withoutEffect(bearer, twin.number) : bearer, {
      number,
      until,
      readied: modifier,
    });
  }),
  on(LuckLapsed, (bearer: Character, { number }) => withoutEffect(bearer, number)),
];
