import { holds, valueAt } from './conditions.js';
import type {
  CollectionDescription,
  CommandDescription,
  Headline,
  Hints,
  Mark,
  MeterDescription,
  Schema,
} from './description.js';

function layersOf(schema: Schema): Schema[] {
  const { anyOf = [], allOf = [], items = [] } = schema;
  return [schema, ...[anyOf, allOf, items].flat().flatMap(layersOf)];
}

/** What a ruleset says of a field. A nullable one or a list may have it on what it holds. */
export function hintsOf(schema: Schema): Hints {
  const layers = layersOf(schema);
  const first = <Keyword extends keyof Schema>(keyword: Keyword) =>
    layers.find((layer) => layer[keyword] !== undefined)?.[keyword];
  return {
    title: first('x-title'),
    titles: first('x-titles'),
    unit: first('x-unit'),
    term: first('x-term'),
    heads: first('x-heads'),
    shown: first('x-shown'),
    numbered: first('x-numbered'),
    tone: first('x-tone'),
    rare: first('x-rare'),
    judgeOnly: first('x-judge-only'),
    mustChoose: first('x-must-choose'),
    yesOrNo: first('x-yes-or-no'),
    suggests: first('x-suggests'),
  };
}

/** What a number counts, given its own schema or that of the object which has the field. A chance is a `fraction`. */
export function measureOf(field: string, schema: Schema): string | undefined {
  const { unit } = hintsOf(schema.properties?.[field] ?? schema);
  return unit === 'chance' ? 'fraction' : unit;
}

const USES = ['often', 'sometimes', 'seldom'];

/** Sorts the most used first, and leaves the rest in the ruleset's order. */
export function byUse(one: Pick<CommandDescription, 'use'>, other: Pick<CommandDescription, 'use'>): number {
  return USES.indexOf(one.use) - USES.indexOf(other.use);
}

export function headlineOf({ headlines }: Pick<CommandDescription, 'headlines'>, result: object): Headline {
  const outcome = valueAt(result, 'outcome');
  if (outcome === 'pending') return { text: 'Under way', tone: 'plain' };
  const declared = headlines.find(({ when }) => holds(when, result));
  if (declared) return { text: declared.text, tone: declared.tone };
  const words = typeof outcome === 'string' ? outcome.replace(/[-_]+/g, ' ') : 'done';
  return { text: words.charAt(0).toUpperCase() + words.slice(1), tone: 'plain' };
}

export function marksOf({ marks }: Pick<CollectionDescription, 'marks'>, view: object): Mark[] {
  return marks.filter(({ when }) => holds(when, view));
}

/** Undefined if the view lacks either number, or the reader may not see it. */
export function readMeter(
  meter: MeterDescription,
  view: object,
): { value: number; limit: number; left: number } | undefined {
  const [value, limit] = [valueAt(view, meter.field), valueAt(view, meter.limit)];
  return typeof value === 'number' && typeof limit === 'number'
    ? { value, limit, left: Math.max(0, limit - value) }
    : undefined;
}
