import { hintsOf, type CommandDescription, type Json, type Schema } from '@leyline/client';
import type { MouseEvent } from 'react';
import { useLabelling } from '../forms/use-suggestions.js';
import { Dialog } from '../parts/dialog.js';
import { fieldsOf, REFERS_TO } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { capitalized, plain, splitAtDefault } from '../schema/words.js';
import { Value } from '../sheets/value.js';
import { collectionOf, useTable } from '../world/table.js';
import { formSchema, summaryOf } from './form-schema.js';

interface ChoicesProps {
  readonly form: Schema;
  readonly body: Json;
}

/** All that was given, and what comes of each box that was left empty, since that may be "all of them". */
function Choices({ form, body }: ChoicesProps) {
  const table = useTable();
  const labelled = useLabelling()(form, body);
  const told = (key: string, field: Schema) => {
    const kind = field[REFERS_TO];
    if (kind !== undefined && !collectionOf(table, kind)) return undefined;
    if (key in body) return <Value schema={field} value={labelled[key]} />;
    const [, byDefault] = splitAtDefault(field.description);
    return byDefault === undefined || hintsOf(field).rare ? undefined : capitalized(plain(byDefault));
  };
  return (
    <dl className="inline">
      {fieldsOf(form).map(([key, field]) => {
        const words = told(key, field);
        return (
          words && (
            <div key={key}>
              <dt>{titleOfField(key, field)}</dt>
              <dd>{words}</dd>
            </div>
          )
        );
      })}
    </dl>
  );
}

interface ConfirmationProps {
  readonly command: CommandDescription;
  readonly body: Json;
  readonly onConfirm: () => void;
  readonly onClose: () => void;
}

const close = ({ currentTarget }: MouseEvent) => currentTarget.closest('dialog')?.close();

/** Asked before a grave act. */
export function Confirmation({ command, body, onConfirm, onClose }: ConfirmationProps) {
  const { ruleset } = useTable();
  const confirm = (event: MouseEvent) => {
    // The second half of the double click that opened this may land here.
    if (event.detail > 1) return;
    close(event);
    onConfirm();
  };
  return (
    <Dialog title={`${command.title}?`} onClose={onClose}>
      <p>{summaryOf(command, ruleset)}</p>
      <Choices form={formSchema(command, false)} body={body} />
      <div className="actions">
        <button type="button" className="primary" onClick={confirm}>
          Yes, do it
        </button>
        <button type="button" onClick={close}>
          Go back
        </button>
      </div>
    </Dialog>
  );
}
