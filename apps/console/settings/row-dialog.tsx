import type { Json, Schema } from '@leyline/client';
import { useMemo, useState } from 'react';
import { Form } from '../forms/form.js';
import { NO_WRITE } from '../forms/use-write.js';
import { Dialog } from '../parts/dialog.js';
import { editedRow, rowDraft, rowForm } from './row-form.js';

interface RowDialogProps {
  readonly title: string;
  readonly schema: Schema;
  /** None for a new row. */
  readonly row?: Json;
  /** The rows that take its place: itself as edited, none, or itself and a new one. */
  readonly onDone: (rows: Json[]) => void;
  readonly onClose: () => void;
}

export function RowDialog({ title, schema, row, onDone, onClose }: RowDialogProps) {
  const form = useMemo(() => rowForm(schema), [schema]);
  const [draft, setDraft] = useState(() => rowDraft(schema, row ?? {}));
  const edited = () => editedRow(schema, row ?? {}, draft);
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        schema={form}
        draft={draft}
        onChange={setDraft}
        onSubmit={() => onDone([edited()])}
        submit="Keep the row"
        write={NO_WRITE}
        error={undefined}
      >
        {row && (
          <>
            <button type="button" onClick={() => onDone([row, edited()])}>
              Add as a new row below
            </button>
            <button type="button" onClick={() => onDone([])}>
              Drop the row
            </button>
          </>
        )}
      </Form>
    </Dialog>
  );
}
