import type { Static, TObject } from '@sinclair/typebox';

/** The fields of `schema` that `data` gives, without whatever else a command or an event carries, such as a reason. */
export function pickFields<Schema extends TObject, Data extends Partial<Static<Schema>> & object>(
  schema: Schema,
  data: Data,
): Pick<Data, keyof Data & keyof Static<Schema>>;
export function pickFields({ properties }: TObject, data: Readonly<Record<string, unknown>>): object {
  const parts: Record<string, unknown> = {};
  for (const key of Object.keys(data)) {
    if (Object.hasOwn(properties, key) && data[key] !== undefined) parts[key] = data[key];
  }
  return parts;
}

const NOTHING = {};

/**
 * `{ ...value, ...more }`, for a hot path where `more` has fields that `value` lacks. Node 20 makes a new hidden class each
 * time that a literal begins with a spread and then adds a field, which costs microseconds and slows all who read it.
 */
export function plus<Value, More extends object>(value: Value, more: More): Value & More {
  return { ...NOTHING, ...value, ...more };
}

/** A group of fields as a `Patch` gives it. Only a member that the group can be without may be null. */
export type GroupPatch<Group> = {
  readonly [Key in keyof Group]?: undefined extends Group[Key] ? Group[Key] | null : Group[Key];
};

/** A group of fields, such as a sheet's scores, after a patch: a member that is left out stays, and null removes one. */
export function patched<Group extends object>(before: Group, patch: NoInfer<GroupPatch<Group>> = {}): Group {
  const group = { ...before };
  for (const [key, value] of Object.entries<unknown>(patch)) {
    if (value === null) Reflect.deleteProperty(group, key);
    else if (value !== undefined) Reflect.set(group, key, value);
  }
  return group;
}
