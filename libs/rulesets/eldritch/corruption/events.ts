import {
  because,
  counted,
  defineEvent,
  idOf,
  nullable,
  objectShowing,
  on,
  oneOf,
  type Telling,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { COMMON_CAUSES, fromCause } from '../causes.js';
import { ABILITIES } from '../characters/abilities.js';
import { ALIGNMENTS, type Character } from '../characters/character.js';
import { spoken } from '../phrases.js';
import { Place } from '../places/place.js';
import { lessOnePoint } from '../residence/exposure.js';
import { Spell } from '../spells/spell.js';

const CorruptionChange = Type.Object({
  change: Type.Integer(),
  total: Type.Integer(),
  cause: oneOf([
    'creation',
    'learning',
    'ceremony',
    'assisting',
    'casting',
    'singing',
    'mishap',
    'residence',
    ...COMMON_CAUSES,
  ]),
  place: nullable(idOf(Place), { description: 'Where the character resided, if that is the cause' }),
  spell: Type.Optional(idOf(Spell)),
  reason: Type.Optional(Type.String({ description: 'The Judge’s' })),
});
export type CorruptionChange = Static<typeof CorruptionChange>;

const ACTS: Partial<Record<CorruptionChange['cause'], string>> = {
  learning: 'learning ',
  assisting: 'assisting in ',
  casting: 'casting ',
  singing: 'singing ',
  mishap: 'a mishap of ',
  item: 'an item of ',
  research: 'research into ',
  ritual: 'the ritual of ',
};

function sourceOf({ cause, place, spell, reason }: CorruptionChange, words: Telling): string {
  if (spell !== undefined) {
    return ` from ${ACTS[cause] ?? ''}${words.name(Spell, spell)}`;
  }
  if (place !== null) return ` by residing in ${words.name(Place, place)}`;
  return cause === 'judge' ? ` by the Judge’s word${because(reason)}` : fromCause(cause);
}

function tellCorruption(data: CorruptionChange, words: Telling): string {
  const { change, total, cause } = data;
  const points = `${counted(Math.abs(change), 'point')} of corruption`;
  if (cause === 'creation') return `${words.subject} began with ${points}.`;
  return `${words.subject} ${change > 0 ? 'gained' : 'shed'} ${points}${sourceOf(data, words)}, and had ${total}.`;
}

export const CorruptionGained = defineEvent(
  'CorruptionGained',
  'Corruption rose.',
  CorruptionChange.properties,
  {
    shownTo: { owner: ['change', 'total', 'cause', 'place', 'spell', 'dice'] },
    tell: tellCorruption,
    tally: ({ change }) => ({ corruptionGained: change }),
  },
);

export const CorruptionShed = defineEvent(
  'CorruptionShed',
  'Corruption fell; `change` is negative.',
  CorruptionChange.properties,
  {
    shownTo: { owner: ['change', 'total', 'cause', 'place', 'spell', 'dice'] },
    tell: tellCorruption,
    tally: ({ change }) => ({ corruptionShed: -change }),
  },
);

export const CorruptionStageReached = defineEvent(
  'CorruptionStageReached',
  'Corruption reached a multiple of Wisdom, and any below it, for the first time.',
  { stage: Type.Integer(), weaknessesOwed: Type.Integer({ description: 'In all' }) },
  {
    shownTo: { owner: ['stage', 'weaknessesOwed'] },
    tell: ({ stage }, { subject }) => `${subject} reached stage ${stage} of corruption.`,
  },
);

export const AlignmentShifted = defineEvent(
  'AlignmentShifted',
  'Corruption moved the character towards Chaos.',
  {
    from: oneOf(ALIGNMENTS),
    to: oneOf(ALIGNMENTS),
  },
  {
    shownTo: { owner: ['from', 'to'] },
    tell: ({ from, to }, { subject }) => `Corruption turned ${subject} from ${from} to ${to}.`,
    tally: ({ to }) => ({ alignment: to }),
  },
);

export const WeaknessGained = defineEvent(
  'WeaknessGained',
  'A corrupting weakness that was owed arrived.',
  {
    weakness: Type.String(),
    times: Type.Integer({ description: 'How often the character has it now' }),
    drain: Type.Optional(
      objectShowing(['ability', 'change', 'score'], {
        ability: oneOf(ABILITIES),
        change: Type.Integer(),
        score: Type.Integer(),
      }),
    ),
    mutation: Type.Optional(Type.Integer({ description: 'The result on the mutation sub-table' })),
  },
  {
    shownTo: { owner: ['weakness', 'times', 'drain', 'mutation'] },
    tell: ({ weakness, times, drain }, { subject }) =>
      `${subject} became ${spoken(weakness)}${times > 1 ? ` ${times} times over` : ''}${drain ? `, and had ${drain.ability.toUpperCase()} ${drain.score}` : ''}.`,
    tally: ({ weakness }) => ({ weaknessesGained: { [weakness]: 1 } }),
  },
);

export const WeaknessRemoved = defineEvent(
  'WeaknessRemoved',
  'The character has a corrupting weakness one time fewer.',
  {
    weakness: Type.String(),
    times: Type.Integer({ description: 'How often the character has it now' }),
    reason: Type.String(),
  },
  {
    shownTo: { owner: ['weakness', 'times', 'dice'] },
    tell: ({ weakness, times, reason }, { subject }) =>
      `${subject} was ${times > 0 ? 'less' : 'no longer'} ${spoken(weakness)}${because(reason)}.`,
    tally: ({ weakness }) => ({ weaknessesRemoved: { [weakness]: 1 } }),
  },
);

/** The sheet keeps the first of them; the rest stay in the history. */
const MOST_MUTATIONS = 100;

function withCorruption(character: Character, { change, total, cause }: CorruptionChange): Character {
  const exposure = cause === 'residence' ? lessOnePoint(character.exposure) : character.exposure;
  const hasRelapsed = change > 0 && character.atonedAtLevel !== undefined;
  return {
    ...character,
    corruption: total,
    exposure,
    ...(hasRelapsed && { atonedAtLevel: character.level }),
  };
}

export const corruptionReducers = [
  on(CorruptionGained, withCorruption),
  on(CorruptionShed, withCorruption),
  on(CorruptionStageReached, (character: Character, { stage, weaknessesOwed }) => ({
    ...character,
    corruptionStage: stage,
    weaknessesOwed,
  })),
  on(AlignmentShifted, (character: Character, { from, to }) => ({
    ...character,
    alignment: to,
    formerAlignment: character.formerAlignment ?? from,
  })),
  on(WeaknessGained, (character: Character, { weakness, times, drain, mutation }) => ({
    ...character,
    ...(mutation !== undefined && {
      mutations: [...(character.mutations ?? []).slice(0, times - 1), mutation].slice(0, MOST_MUTATIONS),
    }),
    abilities: drain ? { ...character.abilities, [drain.ability]: drain.score } : character.abilities,
    weaknesses: { ...character.weaknesses, [weakness]: times },
    weaknessesOwed: character.weaknessesOwed - 1,
  })),
  on(WeaknessRemoved, (character: Character, { weakness, times }) => ({
    ...character,
    weaknesses: Object.fromEntries(
      Object.entries({ ...character.weaknesses, [weakness]: times }).filter(([, held]) => held > 0),
    ),
  })),
];
