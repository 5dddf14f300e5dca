import { Type, type Static, type TObject } from '@sinclair/typebox';
import type { Entity } from '../kind.js';
import { keeping, type Aggregate, type Reducer, type Timer } from '../model/aggregate.js';
import { isRecord, ownValue } from '../records.js';

/** The key under which a character's state holds them all, apart from any that its own ruleset may come to use. */
const PARTS = 'sheetParts';

interface SheetPartRules<Schema extends TObject> {
  /** What every character has until an event changes it. */
  readonly initial: Static<Schema>;
  /** Their events are recorded for `AnyCharacter`. They and the timers see the part, with the character's `id`. */
  readonly reducers: readonly Reducer<Entity & Static<Schema>>[];
  readonly timers?: readonly Timer<Entity & Static<Schema>>[];
}

/** State that an extension keeps on each character. */
export interface SheetPart<Schema extends TObject = TObject> extends SheetPartRules<Schema> {
  /** Its field in a character's view, which the Judge and the character's player can read. */
  readonly name: string;
  readonly schema: Schema;
  of(character: Entity): Static<Schema>;
}

function partsIn(character: Entity): Record<string, unknown> {
  return PARTS in character && isRecord(character[PARTS]) ? character[PARTS] : {};
}

export function defineSheetPart<Schema extends TObject>(
  name: string,
  schema: Schema,
  rules: SheetPartRules<NoInfer<Schema>>,
): SheetPart<Schema>;
export function defineSheetPart(name: string, schema: TObject, rules: SheetPartRules<TObject>): SheetPart {
  return {
    ...rules,
    name,
    schema,
    of(character) {
      const kept = ownValue(partsIn(character), name);
      // A field that a later version of the part adds has its initial value.
      return { ...rules.initial, ...(isRecord(kept) && kept) };
    },
  };
}

export function withSheetPart(characters: Aggregate, part: SheetPart): Aggregate {
  const { name, schema, reducers, timers = [] } = part;
  const { collection } = characters;
  if (!collection)
    throw new Error(`add.sheetParts names "${name}", and its base has no view of a character.`);
  const { properties, required, type, ...options } = collection.schema;
  if (Object.hasOwn(properties, name) || name === 'labels')
    throw new Error(`add.sheetParts names "${name}", which is a field of a character already.`);
  if (Object.hasOwn(schema.properties, 'id'))
    throw new Error(`The sheet part "${name}" has a field id, which is the character's.`);
  const seen = (character: Entity) => ({ ...part.of(character), id: character.id });
  const lifted = (reducer: Reducer): Reducer => ({
    ...reducer,
    evolve(character, data, id, time) {
      const { id: same, ...changed } = reducer.evolve(character && seen(character), data, id, time);
      return { ...character, id, [PARTS]: { ...(character && partsIn(character)), [name]: changed } };
    },
  });
  return {
    ...characters,
    reducers: [...characters.reducers.map((reducer) => keeping(PARTS, reducer)), ...reducers.map(lifted)],
    timers: [
      ...(characters.timers ?? []),
      ...timers.map((timer): Timer => ({
        kind: `${name}-${timer.kind}`,
        due: (character) => timer.due(seen(character)),
        fire: (character, world) => timer.fire(seen(character), world),
      })),
    ],
    collection: {
      ...collection,
      schema: Type.Object({ ...properties, [name]: schema }, options),
      view(character, rules) {
        // A view may spread the state that it is given.
        const { [PARTS]: raw, ...view } = collection.view(character, rules);
        return { ...view, [name]: part.of(character) };
      },
    },
  };
}
