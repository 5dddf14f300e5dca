import {
  because,
  counted,
  defineEvent,
  hinted,
  idOf,
  nullable,
  on,
  oneOf,
  quantity,
  type SentenceContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { COMMON_CAUSES, fromCause } from '../causes.js';
import type { Character } from '../characters/character.js';
import { AnySpell } from '../words/magic.js';
import { DAMAGE_TYPES } from '../words/vocabulary.js';

const HitPointChange = Type.Object({
  change: quantity('modifier'),
  total: nullable(Type.Integer(), {
    description: 'Null if the sheet has no hit points: the game applies it',
  }),
  cause: oneOf(['creation', 'rest', 'mishap', ...COMMON_CAUSES]),
  by: Type.Optional(Type.Array(oneOf(DAMAGE_TYPES), { description: 'What the damage was' })),
  spell: Type.Optional(idOf(AnySpell)),
  reason: Type.Optional(Type.String({ description: 'The Judge’s' })),
});
export type HitPointChange = Static<typeof HitPointChange>;

function tellHitPoints(
  { change, total, cause, spell, reason }: HitPointChange,
  words: SentenceContext,
): string {
  const points = counted(Math.abs(change), 'hit point');
  if (cause === 'creation') return `${words.subject} began with ${counted(change, 'hit point')}.`;
  const source =
    spell === undefined
      ? fromCause(cause)
      : ` ${cause === 'mishap' ? 'in a mishap of' : 'from'} ${words.name(AnySpell, spell)}`;
  const left = total === null ? '' : `, and had ${total}`;
  const moved =
    change === 0 ? 'neither lost nor regained hit points' : `${change < 0 ? 'lost' : 'regained'} ${points}`;
  return `${words.subject} ${moved}${source}${because(reason)}${left}.`;
}

export const HitPointsChanged = defineEvent(
  'HitPointsChanged',
  'The character was hurt or healed.',
  HitPointChange.properties,
  {
    shownTo: { owner: ['change', 'total', 'cause', 'by', 'spell', 'dice'] },
    tell: tellHitPoints,
    tally: ({ change }) => ({ hitPoints: change }),
  },
);

export const DeathDefied = defineEvent(
  'DeathDefied',
  'The character was felled, and rose again with whatever the Mortal Wounds table gives.',
  {
    rolls: Type.Array(Type.Integer(), {
      description: 'The d20 with the caster’s level, Constitution and the depth of the wound, and the d6',
    }),
    hitPoints: Type.Integer(),
    cause: oneOf(['spell']),
  },
  {
    shownTo: { owner: ['rolls', 'hitPoints', 'cause'] },
    tell: ({ rolls, hitPoints }, { subject }) =>
      `${subject} rose again with ${counted(hitPoints, 'hit point')}, and a mortal wound of ${rolls.join(' and ')}.`,
  },
);

export const RestReport = Type.Object({
  outcome: oneOf(['success', 'failure'], { description: 'Failure, if no night brought sleep' }),
  days: quantity('days'),
  sleeplessNights: Type.Integer(),
  spellsRegained: Type.Boolean({ description: 'Slots and spell points' }),
  nextRestAt: hinted(quantity('moment'), { title: 'Next rest' }),
  duration: quantity('span'),
});
export type RestReport = Static<typeof RestReport>;

export const Rested = defineEvent('Rested', 'The character rested, or tried to.', RestReport.properties, {
  shownTo: { owner: ['outcome', 'days', 'sleeplessNights', 'spellsRegained', 'nextRestAt', 'duration'] },
  tell({ outcome, days, sleeplessNights, spellsRegained }, { subject }) {
    if (outcome === 'failure') return `${subject} lay sleepless for ${counted(days, 'night')}.`;
    const awake = sleeplessNights > 0 ? `, ${sleeplessNights} of them sleepless` : '';
    return `${subject} rested for ${counted(days, 'night')}${awake}${spellsRegained ? '' : ', but not by day'}.`;
  },
  tally: ({ days, sleeplessNights }) => ({ nightsRested: days - sleeplessNights }),
});

export const healthReducers = [
  on(HitPointsChanged, (character: Character, { total }) =>
    total === null ? character : { ...character, hitPoints: total },
  ),
  on(DeathDefied, (character: Character, { hitPoints }) => ({ ...character, hitPoints })),
  on(Rested, (character: Character, { spellsRegained, nextRestAt }) => {
    const { slotsSpent, spellPointsSpent, ...refreshed } = character;
    return { ...(spellsRegained ? refreshed : character), nextRestAt };
  }),
];
