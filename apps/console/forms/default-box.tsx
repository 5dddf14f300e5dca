import { capitalized, plain, splitAtDefault } from '../schema/words.js';
import { valueOf } from './draft.js';
import { Frame, type FieldProps } from './field-frame.js';

/** No amount or list, so the field's own control shows nothing and the body leaves it out. */
const TICKED = true;

/** Stands for the default of a field that has to be chosen. The form waits for this or for a value. */
export function DefaultBox({ schema, path, label, draft, onChange }: FieldProps) {
  const [, byDefault = 'all'] = splitAtDefault(schema.description);
  const isChosen = draft === TICKED || valueOf(schema, draft) !== undefined;
  const box = { schema: {}, path: `${path}/default`, label: capitalized(plain(byDefault)), draft, onChange };
  return (
    <Frame
      field={box}
      className="flag"
      fault={isChosen ? undefined : `Fill in “${label}”, or tick this. It is not decided for you.`}
    >
      {(wiring) => (
        <input
          {...wiring}
          type="checkbox"
          checked={draft === TICKED}
          onChange={({ target }) => onChange(target.checked ? TICKED : undefined)}
        />
      )}
    </Frame>
  );
}
