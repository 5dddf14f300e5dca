// No reply is made when the clock ends an act, so what came of it is read from its events.
import {
  headlineOf,
  holds,
  type CommandDescription,
  type Headline,
  type Json,
  type Schema,
  type WorldEvent,
} from '@leyline/client';
import { isBlank, textAt } from '../schema/json.js';
import { fieldOf, fieldsOf, fits, wordsOf } from '../schema/shapes.js';

type Deed = Pick<WorldEvent, 'type' | 'data'>;

export interface Ending {
  readonly headline: Headline;
  /** As much of it as the events give. */
  readonly result: Json;
}

/** Of the events that have one of the result's outcomes, the fullest stands for it. */
function resultIn(events: readonly Deed[], schema: Schema): Json {
  const outcomes = wordsOf(fieldOf(schema, 'outcome')) ?? [];
  // An event's figure may be what was tried for, where the result's is what was gained. Its sentence says which.
  const isTaken = (field: Schema, value: unknown) =>
    !isBlank(value) && typeof value !== 'number' && fits(field, value);
  const [fullest = []] = events
    .filter(({ data }) => outcomes.includes(textAt(data, 'outcome') ?? ''))
    .map(({ data }) =>
      fieldsOf(schema).flatMap(([key, field]) =>
        isTaken(field, data[key]) ? [[key, data[key]] as const] : [],
      ),
    )
    .sort((a, b) => b.length - a.length);
  return Object.fromEntries(fullest);
}

/** It never guesses: an act whose events do not tell how it went is only "Finished". */
export function endingIn(
  events: readonly Deed[],
  { headlines, result: schema }: Pick<CommandDescription, 'headlines' | 'result'>,
): Ending {
  const result = resultIn(events, schema);
  const dataOf = (type: string) => events.flatMap((each) => (each.type === type ? [each.data] : []));
  const known = { ...result, events: Object.fromEntries(events.map(({ type }) => [type, dataOf(type)])) };
  const isTold =
    'outcome' in result ||
    headlines.length === 1 ||
    headlines.some(({ when }) => 'events' in when && holds(when, known));
  return {
    result,
    headline: isTold ? headlineOf({ headlines }, known) : { text: 'Finished', tone: 'plain' },
  };
}
