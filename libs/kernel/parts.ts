import type { Static, TObject } from '@sinclair/typebox';

/** The fields of `schema` that `data` gives, without whatever else a command or an event carries, such as a reason. */
export function partsOf<Schema extends TObject, Data extends Partial<Static<Schema>> & object>(
  schema: Schema,
  data: Data,
): Pick<Data, keyof Data & keyof Static<Schema>> {
  const parts = { ...data };
  for (const [key, value] of Object.entries<unknown>(parts)) {
    if (value === undefined || !Object.hasOwn(schema.properties, key)) Reflect.deleteProperty(parts, key);
  }
  return parts;
}
