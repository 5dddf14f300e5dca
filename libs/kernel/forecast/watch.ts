import { KindGuard, type TSchema } from '@sinclair/typebox';
import { entryIn, type States } from '../decision/states.js';
import { streamOf, type Entity } from '../kind.js';
import type { FacetValue } from '../model/aggregate.js';
import type { WorldRules } from '../model/world-rules.js';
import { schemasAt } from '../presentation/paths.js';
import { invalidField, quote, Refusal } from '../refusal.js';
import type { Readable, Ruleset } from '../ruleset/ruleset.js';
import { isList, isRecord, ownValue } from '../records.js';
import { ID_PATTERN } from '../words.js';

/** One value in the view of one aggregate. */
export interface Watch extends Readable {
  /** As it was given. */
  readonly text: string;
  readonly id: string;
  readonly stream: string;
  readonly keys: readonly string[];
}

const LENGTH = 'length';

/** None, of a single value. */
function partsOf(schema: TSchema): string[] {
  if (KindGuard.IsRecord(schema)) return ['one of its keys'];
  if (KindGuard.IsArray(schema)) return [LENGTH, 'an index from 0'];
  return KindGuard.IsObject(schema) ? Object.keys(schema.properties) : [];
}

function faultIn(keys: readonly string[], view: TSchema, name: string): string | undefined {
  let schemas = [view];
  let holder = name;
  const choices = () => [...new Set(schemas.flatMap(partsOf))].join(', ');
  for (const key of keys) {
    const parts = key === '*' ? [] : schemas.flatMap((schema) => schemasAt(schema, [key]));
    if (parts.length === 0)
      return `names ${quote(key)}, which ${holder} lacks${choices() && ` (use ${choices()})`}`;
    [schemas, holder] = [parts, quote(key)];
  }
  return choices() ? `must name a single value: after ${holder}, add ${choices()}` : undefined;
}

/** `path` is where it stands in the body. */
export function readWatch(ruleset: Ruleset, text: string, path: string): Watch | Refusal {
  const [list = '', id = '', ...keys] = text.split(/[/.]/);
  if (!ID_PATTERN.test(id) || keys.includes(''))
    return invalidField(path, 'must be a list, an id and a field, as in "characters/baldur/level"');
  const readable = ruleset.readableAt(list);
  if (readable instanceof Refusal) {
    const lists = ruleset.readables.map(({ collection }) => collection.path);
    return invalidField(path, `must begin with one of ${lists.join(', ')}`);
  }
  const { model, collection } = readable;
  const fault = faultIn(keys, collection.schema, `a ${model.kind.name}`);
  return fault
    ? invalidField(path, fault)
    : { ...readable, text, id, stream: streamOf(model.kind, id), keys };
}

export function stateOf({ model, id, stream }: Watch, states: States): Entity | undefined {
  return model.catalogue.get(id) ?? entryIn(states, stream).state;
}

function inside(value: unknown, key: string): unknown {
  if (isList(value)) return key === LENGTH ? value.length : value[Number(key)];
  return isRecord(value) ? ownValue(value, key) : undefined;
}

const views = new WeakMap<Entity, { readonly rules: WorldRules; readonly view: unknown }>();

/** That which is absent shows null. */
export function shownBy(watch: Watch, states: States, rules: WorldRules): FacetValue {
  const state = stateOf(watch, states);
  if (!state) return null;
  if (views.get(state)?.rules !== rules)
    views.set(state, { rules, view: watch.collection.view(state, rules) });
  const value = watch.keys.reduce(inside, views.get(state)?.view);
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? value : null;
}
