import {
  because,
  counted,
  defineEvent,
  hinted,
  idOf,
  nullable,
  objectShowing,
  on,
  oneOf,
  quantity,
  signed,
  term,
  type SentenceContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { COMMON_CAUSES, fromCause } from '../causes.js';
import { Character } from '../characters/character.js';
import { Mishap } from '../mishaps/mishap.js';
import { spoken } from '../phrases.js';
import { Place } from '../places/place.js';
import { recordedEffect } from '../spells/events.js';
import { Spell } from '../spells/spell.js';
import { OUTCOMES, Throw } from '../throws.js';
import { PACES } from './paces.js';

/** How a ceremony went. It is the lead's to read, so of an assistant it tells only the help given. */
export const CeremonyReport = Type.Object({
  outcome: oneOf(OUTCOMES),
  ...Throw.properties,
  roll: nullable(Type.Integer(), { description: 'Null if the ceremony was interrupted' }),
  effectLevel: hinted(Type.Integer(), { title: 'Level of effect' }),
  duration: quantity('span', { description: 'The seconds that the whole ceremony takes' }),
  mishap: nullable(Mishap),
  mishapThrow: nullable(Type.Integer(), { description: 'The roll against a mishap, if one was made' }),
  spell: idOf(Spell),
  pace: oneOf(PACES),
  tradition: term(),
  place: nullable(idOf(Place)),
  assistants: Type.Array(
    objectShowing(['character', 'levels'], { character: idOf(Character), levels: Type.Integer() }),
  ),
  unknown: Type.Boolean({ description: 'It was read from a codex' }),
  interrupted: Type.Boolean(),
  storing: Type.Optional(Type.Boolean({ description: 'It was to go into a trinket, and took no effect' })),
});
export type CeremonyReport = Static<typeof CeremonyReport>;

const VERBS = { success: 'performed', failure: 'failed at', botch: 'botched' } as const;

function tellCeremony(report: CeremonyReport, words: SentenceContext): string {
  const { outcome, spell, pace, assistants, roll, needed, effectLevel, storing } = report;
  const act = `${pace === 'regular' ? 'the' : `a ${pace}`} ceremony of ${words.name(Spell, spell)}${storing ? ' over a trinket' : ''}`;
  if (roll === null) return `${words.subject} was interrupted in ${act}, and so botched it.`;
  const help = assistants.length > 0 ? ` with ${counted(assistants.length, 'assistant')}` : '';
  const level = outcome === 'success' && !storing ? ` at level ${effectLevel}` : '';
  return `${words.subject} ${VERBS[outcome]} ${act}${level}${help}, rolling ${roll} against ${needed}.`;
}

export const CeremonyPerformed = defineEvent(
  'CeremonyPerformed',
  'The character led a ceremony, well or ill.',
  { ...CeremonyReport.properties, effect: recordedEffect },
  {
    shownTo: {
      owner: [
        'outcome',
        'target',
        'modifiers',
        'needed',
        'roll',
        'effectLevel',
        'duration',
        'mishap',
        'mishapThrow',
        'spell',
        'pace',
        'tradition',
        'place',
        'assistants',
        'unknown',
        'interrupted',
        'storing',
        'effect',
      ],
    },
    tell: tellCeremony,
    tally: ({ outcome }) => ({ ceremonies: { [outcome]: 1 } }),
  },
);

export const CeremonyAssisted = defineEvent(
  'CeremonyAssisted',
  'The character made an assistant’s throw.',
  {
    lead: idOf(Character),
    spell: idOf(Spell),
    ...Throw.properties,
    roll: Type.Integer(),
    levels: Type.Integer({ description: 'What it added to the lead’s level' }),
  },
  {
    shownTo: { owner: ['lead', 'spell', 'target', 'modifiers', 'needed', 'roll', 'levels'] },
    tell: ({ lead, spell, roll, needed, levels }, words) =>
      `${words.subject} assisted ${words.name(Character, lead)} in ${words.name(Spell, spell)}, rolling ${roll} against ${needed}, for ${signed(levels)} to the lead’s level.`,
  },
);

const StigmaChange = Type.Object({
  change: quantity('modifier'),
  total: Type.Integer(),
  cause: oneOf(['creation', 'ceremony', 'assisting', 'purification', ...COMMON_CAUSES]),
  spell: Type.Optional(idOf(Spell)),
  reason: Type.Optional(Type.String({ description: 'The Judge’s' })),
});
export type StigmaChange = Static<typeof StigmaChange>;

function tellStigma({ change, total, cause, spell, reason }: StigmaChange, words: SentenceContext): string {
  const { subject } = words;
  if (cause === 'creation') return `${subject} began with ${total} stigma.`;
  if (cause === 'purification') return `${subject} was purified of ${Math.abs(change)} stigma.`;
  const source =
    spell === undefined ? fromCause(cause) || ' by the Judge’s word' : ` from ${words.name(Spell, spell)}`;
  return `${subject} ${change > 0 ? 'gained' : 'lost'} ${Math.abs(change)} stigma${source}${because(reason)}, and had ${total}.`;
}

export const StigmaGained = defineEvent('StigmaGained', 'Stigma rose.', StigmaChange.properties, {
  shownTo: { owner: ['change', 'total', 'cause', 'spell', 'dice'] },
  tell: tellStigma,
  tally: ({ change }) => ({ stigmaGained: change }),
});

export const StigmaPurified = defineEvent(
  'StigmaPurified',
  'The character was purified, or the Judge lowered its stigma; `change` is not positive.',
  StigmaChange.properties,
  {
    shownTo: { owner: ['change', 'total', 'cause', 'spell', 'dice'] },
    tell: tellStigma,
    tally: ({ change }) => ({ stigmaPurified: Math.abs(change) }),
  },
);

export const ImplementsAcquired = defineEvent(
  'ImplementsAcquired',
  'The character has a new set of implements.',
  {
    tradition: term(),
    level: Type.Integer(),
    cost: Type.Integer({ description: 'In gp' }),
  },
  {
    shownTo: { owner: ['tradition', 'level', 'cost'] },
    tell: ({ tradition, level, cost }, { subject }) =>
      `${subject} acquired ${spoken(tradition)} implements of level ${level}, worth ${cost} gp.`,
  },
);

export const ImplementsDamaged = defineEvent(
  'ImplementsDamaged',
  'A botch cost the implements a level.',
  {
    tradition: term(),
    level: Type.Integer({ description: 'What is left' }),
  },
  {
    shownTo: { owner: ['tradition', 'level'] },
    tell: ({ tradition, level }, { subject }) =>
      `The ${spoken(tradition)} implements of ${subject} were damaged to level ${level}.`,
  },
);

export const AssistanceOffered = defineEvent(
  'AssistanceOffered',
  'A lead may call on the character.',
  {
    lead: idOf(Character),
  },
  {
    shownTo: { owner: ['lead'] },
    tell: ({ lead }, words) => `${words.subject} offered to assist ${words.name(Character, lead)}.`,
  },
);

export const AssistanceWithdrawn = defineEvent(
  'AssistanceWithdrawn',
  'A lead may call on it no more.',
  {
    lead: idOf(Character),
  },
  {
    shownTo: { owner: ['lead'] },
    tell: ({ lead }, words) =>
      `${words.subject} withdrew the offer to assist ${words.name(Character, lead)}.`,
  },
);

function withStigma(character: Character, { total }: StigmaChange): Character {
  return { ...character, stigma: total };
}

function withImplements(
  character: Character,
  { tradition, level }: { tradition: string; level: number },
): Character {
  return { ...character, implements: { ...character.implements, [tradition]: level } };
}

export const ceremonyReducers = [
  on(CeremonyPerformed, (character: Character) => character),
  on(CeremonyAssisted, (character: Character) => character),
  on(StigmaGained, withStigma),
  on(StigmaPurified, withStigma),
  on(ImplementsAcquired, (character: Character, set) => withImplements(character, set)),
  on(ImplementsDamaged, withImplements),
  on(AssistanceOffered, (character: Character, { lead }) => ({
    ...character,
    offers: [...character.offers, lead],
  })),
  on(AssistanceWithdrawn, (character: Character, { lead }) => ({
    ...character,
    offers: character.offers.filter((each) => each !== lead),
  })),
];
