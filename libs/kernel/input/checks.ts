import { getMetadataStorage, ValidationTypes } from 'class-validator';

type Check = (value: unknown) => boolean;

const known = new WeakMap<object, ReadonlyMap<string, readonly Check[]>>();

/**
 * The class-validator constraints of a class, by property. `validateSync` would look them up among those
 * of every class at each call, which costs more than deciding the command.
 */
export function checksOf(type: new () => object): ReadonlyMap<string, readonly Check[]> {
  const found = known.get(type);
  if (found) return found;
  const storage = getMetadataStorage();
  const checks = new Map<string, Check[]>();
  for (const { type: kind, propertyName, constraintCls, constraints } of storage.getTargetValidationMetadatas(
    type,
    '',
    false,
    false,
  )) {
    if (kind !== ValidationTypes.CUSTOM_VALIDATION) continue;
    const about = (value: unknown) => ({
      value,
      constraints,
      targetName: type.name,
      object: {},
      property: propertyName,
    });
    const more = storage.getTargetValidatorConstraints(constraintCls).map(
      ({ instance }): Check =>
        (value) =>
          instance.validate(value, about(value)) === true,
    );
    checks.set(propertyName, [...(checks.get(propertyName) ?? []), ...more]);
  }
  known.set(type, checks);
  return checks;
}
