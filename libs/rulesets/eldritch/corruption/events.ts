import {
  because,
  counted,
  defineEvent,
  idOf,
  nullable,
  on,
  oneOf,
  ownValue,
  quantity,
  term,
  type SentenceContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { COMMON_CAUSES, fromCause } from '../causes.js';
import type { Character } from '../characters/character.js';
import { ScoreChange, withScore } from '../characters/events.js';
import { baseScore } from '../conditions/scores.js';
import { spoken } from '../phrases.js';
import { Place } from '../places/place.js';
import { ALIGNMENTS } from '../words/creatures.js';
import { AnySpell } from '../words/magic.js';

const CorruptionChange = Type.Object({
  change: quantity('modifier'),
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
  spell: Type.Optional(idOf(AnySpell)),
  reason: Type.Optional(Type.String({ description: 'The Judge’s' })),
  corrected: Type.Optional(Type.Boolean({ description: 'The figure before was a mistake on the sheet' })),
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

function sourceOf({ cause, place, spell, reason }: CorruptionChange, words: SentenceContext): string {
  if (spell !== undefined) {
    return ` from ${ACTS[cause] ?? ''}${words.name(AnySpell, spell)}`;
  }
  if (place !== null) return ` by residing in ${words.name(Place, place)}`;
  return cause === 'judge' ? ` by the Judge’s word${because(reason)}` : fromCause(cause);
}

function tellCorruption(data: CorruptionChange, words: SentenceContext): string {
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
    shownTo: { owner: ['change', 'total', 'cause', 'place', 'spell', 'corrected', 'dice'] },
    tell: tellCorruption,
    tally: ({ change }) => ({ corruptionGained: change }),
  },
);

export const CorruptionShed = defineEvent(
  'CorruptionShed',
  'Corruption fell; `change` is negative.',
  CorruptionChange.properties,
  {
    shownTo: { owner: ['change', 'total', 'cause', 'place', 'spell', 'corrected', 'dice'] },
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
    weakness: term(),
    times: Type.Integer({ description: 'How often the character has it now' }),
    drain: Type.Optional(ScoreChange),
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
    weakness: term(),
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

function withCorruption(character: Character, { change, total, corrected }: CorruptionChange): Character {
  const { corruptionShed: before = 0 } = character;
  const corruptionShed = corrected ? before : Math.max(0, before - change);

  const hasRelapsed = change > 0 && !corrected && character.atonedAtLevel !== undefined;
  return {
    ...character,
    corruption: total,
    ...(corruptionShed !== before && { corruptionShed }),
    ...(hasRelapsed && { atonedAtLevel: character.level }),
  };
}

function withDrain(character: Character, weakness: string, drain: ScoreChange): Character {
  const taken = baseScore(character, drain.ability) - (drain.base ?? drain.score);
  const { times = 0, points = 0, most = 0 } = ownValue(character.drained ?? {}, weakness) ?? {};
  const drained = { times: times + 1, points: points + taken, most: Math.max(most, taken) };
  return { ...withScore(character, drain), drained: { ...character.drained, [weakness]: drained } };
}

/** The last instance took what the others, each taking its most, left. Undefined if the Judge wrote them all. */
export function takenByLast({ drained = {} }: Character, weakness: string): number | undefined {
  const drain = ownValue(drained, weakness);
  return drain?.times ? Math.max(0, drain.points - (drain.times - 1) * drain.most) : undefined;
}

function withoutDrain(character: Character, weakness: string): Character {
  const drain = ownValue(character.drained ?? {}, weakness);
  if (!drain?.times) return character;
  const left = {
    ...drain,
    times: drain.times - 1,
    points: drain.points - (takenByLast(character, weakness) ?? 0),
  };
  return { ...character, drained: { ...character.drained, [weakness]: left } };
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
    ...(drain ? withDrain(character, weakness, drain) : character),
    ...(mutation !== undefined && {
      mutations: [...(character.mutations ?? []).slice(0, times - 1), mutation].slice(0, MOST_MUTATIONS),
    }),

    weaknesses: { ...character.weaknesses, [weakness]: times },
    weaknessesOwed: character.weaknessesOwed - 1,
  })),
  on(WeaknessRemoved, (character: Character, { weakness, times }) => ({
    ...withoutDrain(character, weakness),
    weaknesses: Object.fromEntries(
      Object.entries({ ...character.weaknesses, [weakness]: times }).filter(([, held]) => held > 0),
    ),
  })),
];
