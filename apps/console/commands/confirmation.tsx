import type { CommandDescription, Json } from '@leyline/client';
import type { MouseEvent } from 'react';
import { Dialog } from '../parts/dialog.js';
import { useTable } from '../world/table.js';
import { ActInBrief } from './acts.js';
import { summaryOf } from './form-schema.js';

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
      <ActInBrief command={command.name} body={body} />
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
