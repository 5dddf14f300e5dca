import { validateSync } from 'class-validator';
import { AS_DECLARED, fieldsOf, type BodyClass } from '../input/body.js';

/**
 * Bodies are checked by their declared fields alone, so a decorator such as `@Matches` would let anything through.
 * One shows itself by objecting to a blank body or, behind `@IsOptional`, to a value that is no text, number or list.
 */
export function constraintFaults(type: BodyClass, name: string): string[] {
  const filled = Object.fromEntries([...fieldsOf(type.prototype).keys()].map((key) => [key, {}]));
  return [new type(), Object.assign(new type(), filled)]
    .flatMap((body) => validateSync(body, { forbidUnknownValues: false }))
    .filter(({ constraints = {} }) => Object.keys(constraints).some((each) => each !== AS_DECLARED))
    .map(
      ({ property }) =>
        `${name} has a decorator of class-validator on ${property}, which is not run. Declare the field with withFields, and put the test in its type’s holds.`,
    );
}
