import { hintsOf, type CommandDescription, type Json, type Schema } from '@leyline/client';
import type { MouseEvent } from 'react';
import { useSuggestions } from '../forms/suggested-field.js';
import type { OnSheet } from '../forms/suggestions.js';
import { Dialog } from '../parts/dialog.js';
import { fieldsOf, REFERS_TO } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { plain } from '../schema/words.js';
import { Value } from '../sheets/value.js';
import { collectionOf, useTable } from '../world/table.js';
import { formSchema, summaryOf } from './form-schema.js';

interface ChoicesProps {
  readonly form: Schema;
  readonly body: Json;
}

function Items({ form, body, suggests, value }: ChoicesProps & { suggests: OnSheet; value: unknown }) {
  const keys = [value].flat().map(String);
  const named = useSuggestions(suggests, form, body).filter((each) => keys.includes(each.value));
  return <bdi>{named.map(({ label }) => label).join(', ')}</bdi>;
}

/** All that was given, and what comes of each box that was left empty, since that may be "all of them". */
function Choices({ form, body }: ChoicesProps) {
  const table = useTable();
  const told = (key: string, field: Schema) => {
    const [value, kind, { suggests, rare }] = [body[key], field[REFERS_TO], hintsOf(field)];
    if (kind !== undefined && !collectionOf(table, kind)) return undefined;
    if (value === undefined)
      return rare ? undefined : /\bby default\b.*/i.exec(plain(field.description ?? ''))?.[0];
    if (suggests && 'label' in suggests)
      return <Items form={form} body={body} suggests={suggests} value={value} />;
    return <Value schema={field} value={value} />;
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
