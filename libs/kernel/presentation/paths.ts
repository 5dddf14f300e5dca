import { Type, type TSchema } from '@sinclair/typebox';
import { isRecord, ownValue } from '../records.js';
import { isSchema, variantsOf } from './hints.js';

const INDEX = /^(0|[1-9]\d*)$/;

function partsNamed(key: string, { properties, patternProperties, items }: TSchema): unknown[] {
  if (isRecord(patternProperties)) return Object.values(patternProperties);
  if (isRecord(properties)) return [ownValue(properties, key)];
  if (items === undefined) return [];
  if (key === 'length') return [Type.Integer()];
  return key === '*' || INDEX.test(key) ? [items] : [];
}

/** What a path such as `abilities.wis`, `items.0` or `items.length` may lead to. None, if it names nothing. */
export function schemasAt(schema: TSchema, keys: readonly string[]): TSchema[] {
  return keys.reduce(
    (schemas, key) => schemas.flatMap((each) => partsNamed(key, each).filter(isSchema).flatMap(variantsOf)),
    variantsOf(schema),
  );
}
