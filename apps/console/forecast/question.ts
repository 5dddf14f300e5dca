import type { CollectionDescription, ForecastRequest, Json, Schema } from '@leyline/client';
import { readAct, type Act } from '../commands/acts.js';
import { bodyOf } from '../forms/draft.js';
import { titleOfField } from '../schema/titles.js';
import { at, isRecord, listAt, numberAt } from '../schema/json.js';
import { fieldOf, fieldsOf, REFERS_TO, withoutNull } from '../schema/shapes.js';
import { figure } from '../schema/words.js';
import { canForecast } from '../sheets/forecast-link.js';
import { commandNamed, type Table } from '../world/table.js';

const MOST_WATCHES = 100;
const MOST_RUNS = 10_000;
const MOST_STEPS = 20;
const USUAL_STEPS = 12;

/** What the screen holds of a forecast to be. */
export interface Question {
  readonly draft: Json;
  readonly acts: readonly Act[];
  /** By collection, the numbers to draw, where they are not those that the ruleset suggests. */
  readonly numbers: Json;
}

export function readQuestion(stored: unknown): Question | undefined {
  const [draft, numbers] = [at(stored, 'draft'), at(stored, 'numbers')];
  if (!isRecord(draft) || !isRecord(numbers)) return undefined;
  return { draft, numbers, acts: listAt(stored, 'acts').flatMap((each) => readAct(each) ?? []) };
}

export function whomSchema({ ruleset }: Table): Schema {
  const fields = ruleset.collections
    .filter(canForecast)
    .map(({ path, kind, title }): [string, Schema] => [
      path,
      { type: 'array', title, minItems: 1, items: { type: 'string', [REFERS_TO]: kind } },
    ]);
  return { properties: Object.fromEntries(fields) };
}

export function reachSchema(table: Table): Schema {
  const { anyOf } = fieldOf(withoutNull(commandNamed(table, 'AdvanceTime')?.schema ?? {}), 'by');
  return {
    properties: {
      by: { anyOf, title: 'How long' },
      runs: {
        type: 'integer',
        title: 'Futures to play',
        minimum: 1,
        maximum: MOST_RUNS,
        description: 'By default, 1,000',
      },
    },
  };
}

export interface Watched {
  readonly title: string;
  readonly schema: Schema;
}

/** The field at a dotted path of a view. The length of a list goes by the list's title. */
export function fieldAt(view: Schema, path: string): Watched {
  return path.split('.').reduce(
    (outer, name) => {
      const holder = withoutNull(outer.schema);
      if (holder.type === 'array') return { ...outer, schema: { type: 'integer' } };
      const schema = fieldOf(holder, name);
      return { schema, title: [outer.title, titleOfField(name, schema)].filter(Boolean).join(': ') };
    },
    { title: '', schema: view },
  );
}

/** Those that the ruleset suggests, and then the other numbers at the top of a sheet. */
export function numbersOffered(collection: CollectionDescription): string[] {
  const own = fieldsOf(withoutNull(collection.schema)).filter(
    ([, { type }]) => type === 'integer' || type === 'number',
  );
  return [...new Set([...collection.watch, ...own.map(([key]) => key)])];
}

export function numbersDrawn(collection: CollectionDescription, { numbers }: Question): readonly string[] {
  return collection.path in numbers ? listAt(numbers, collection.path).map(String) : collection.watch;
}

export interface Subject {
  readonly collection: CollectionDescription;
  readonly id: string;
  readonly numbers: readonly string[];
}

export function subjectsOf({ ruleset }: Table, question: Question): Subject[] {
  return ruleset.collections.flatMap((collection) =>
    [...new Set(listAt(question.draft, collection.path).map(String))].map((id) => ({
      collection,
      id,
      numbers: numbersDrawn(collection, question),
    })),
  );
}

export function watchOf({ collection, id }: Subject, field: string): `${string}/${string}` {
  // A watch names a single value, and a turning point may ask whether a list has anything in it.
  const isList = withoutNull(fieldAt(collection.schema, field).schema).type === 'array';
  return `${collection.path}/${id}/${field.replaceAll('.', '/')}${isList ? '/length' : ''}`;
}

/** So that the points fall on round dates where they can. */
function stepsIn(amount: number): number {
  if (amount < 1 || amount > MOST_STEPS) return USUAL_STEPS;
  return amount * ([12, 4, 2].find((each) => each * amount <= MOST_STEPS) ?? 1);
}

function isWhole(value: unknown, least: number, most: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
}

/** The request, or what the question still lacks. */
export function requestOf(table: Table, question: Question): ForecastRequest | string {
  const body = bodyOf(reachSchema(table), question.draft);
  const subjects = subjectsOf(table, question);
  const watch = subjects.flatMap((subject) => {
    const fields = [...subject.numbers, ...subject.collection.turningPoints.map(({ field }) => field)];
    return [...new Set(fields)].map((field) => watchOf(subject, field));
  });
  const [[unit, amount] = ['', undefined]] = isRecord(body.by) ? Object.entries(body.by) : [];
  const runs = numberAt(body, 'runs');
  if (subjects.length === 0) return 'Choose whom to forecast.';
  if (watch.length === 0) return 'Choose a number to draw.';
  if (watch.length > MOST_WATCHES)
    return 'That is more than one forecast can watch. Choose fewer, or draw fewer numbers.';
  if (!isWhole(amount, 0, Infinity)) return 'Say how long to look ahead, as a whole number.';
  if ('runs' in body && !isWhole(runs, 1, MOST_RUNS))
    return `The futures to play must be from 1 to ${figure(MOST_RUNS)}.`;
  return { commands: question.acts, by: { [unit]: amount }, steps: stepsIn(amount), runs, watch };
}
