import { defineEvent, idOf, nullable, on, oneOf } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { PurchaseDc, Spell } from '../spells/spell.js';
import { Rift } from './rift.js';

export const RitualPlanned = defineEvent(
  'RitualPlanned',
  'A place and materials are ready for one ritual.',
  { spell: idOf(Spell), duration: Type.Integer(), purchaseDc: PurchaseDc },
  {
    shownTo: { owner: ['spell', 'duration', 'purchaseDc'] },
    tell: ({ spell, duration, purchaseDc }, words) =>
      `${words.subject} planned a ritual of ${words.name(Spell, spell)}, to take ${words.span(duration)}, at purchase DC ${purchaseDc}.`,
  },
);

export const RitualDisrupted = defineEvent(
  'RitualDisrupted',
  'An assistant faltered, and the ritual must begin again.',
  { spell: idOf(Spell), duration: Type.Integer() },
  {
    shownTo: { owner: ['spell', 'duration'] },
    tell: ({ duration }, words) =>
      `The ritual of ${words.subject} was disrupted, and needed ${words.span(duration)} more.`,
  },
);

export const RitualEnded = defineEvent(
  'RitualEnded',
  'The ritual’s materials are spent.',
  { spell: idOf(Spell), ending: oneOf(['performed', 'wrecked']), rift: nullable(idOf(Rift)) },
  {
    shownTo: { owner: ['spell', 'ending', 'rift'] },
    tell: ({ spell, ending, rift }, words) =>
      `${words.subject}’s ritual of ${words.name(Spell, spell)} was ${ending}${rift === null ? '' : ', and tore a rift'}.`,
  },
);

export const ritualReducers = [
  on(RitualPlanned, (character: Character, { spell, duration }) => ({
    ...character,
    ritual: { spell, duration },
  })),
  on(RitualDisrupted, (character: Character, { spell, duration }) => ({
    ...character,
    ritual: { spell, duration },
  })),
  on(RitualEnded, (character: Character) => ({ ...character, ritual: null })),
];
