import { defineEvent, idOf, nullable, on, oneOf, type RuleContext } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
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

export const RitualAssisted = defineEvent(
  'RitualAssisted',
  'How a ritual ended in which the character was an assistant.',
  {
    lead: idOf(Character),
    spell: idOf(Spell),
    ending: oneOf(['performed', 'abandoned', 'disrupted', 'wrecked']),
  },
  {
    shownTo: { owner: ['lead', 'spell', 'ending'] },
    tell: ({ lead, spell, ending }, words) =>
      `${words.subject} assisted in ${words.name(Character, lead)}’s ritual of ${words.name(Spell, spell)}, which was ${ending}.`,
  },
);

export function tellAssistants(
  [lead, ...assistants]: readonly string[],
  ended: Omit<Parameters<typeof RitualAssisted>[0], 'lead'>,
  world: RuleContext,
): void {
  if (lead === undefined) return;
  for (const id of assistants) world.record(Character, id, RitualAssisted({ lead, ...ended }));
}

export const ritualReducers = [
  on(RitualAssisted, (character: Character) => character),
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
