import { isRefusal, type Schema } from '@leyline/client';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { counted, inWords } from '../schema/words.js';
import { useTable } from '../world/table.js';

const REASON: Schema = {
  properties: { reason: { type: 'string', description: 'It stays in the history, beside what was undone.' } },
  required: ['reason'],
};

interface UndoProps {
  readonly commandId: string;
  readonly what: string;
  readonly onUndone?: () => void;
  readonly small?: boolean;
}

export function UndoButton({ commandId, what, onUndone, small }: UndoProps) {
  const { world } = useTable();
  const [isOpen, setOpen] = useState(false);
  const undo = async (body: object) => {
    try {
      await world.send('UndoCommand', { ...body, commandId });
    } catch (error) {
      if (!isRefusal(error, 'has-dependents')) throw error;
      // The server names them by id, which a Judge at the console never sees.
      const later = error.dependents
        .slice(0, 5)
        .map(({ type, position }) => `“${inWords(type)}” at position ${position}`);
      const count = counted(error.dependents.length, 'later command depends', 'later commands depend');
      throw new Error(
        `${count} on it. Undo those first, beginning with ${later.join(', then ')}. Or fork the world from before it.`,
        { cause: error },
      );
    }
    setOpen(false);
    onUndone?.();
  };
  return (
    <>
      <button
        className={small ? 'icon' : 'small'}
        aria-label={`Undo: ${what}`}
        title="Undo"
        onClick={() => setOpen(true)}
      >
        <Undo2 aria-hidden /> {!small && 'Undo'}
      </button>
      {isOpen && (
        <Dialog title="Undo" onClose={() => setOpen(false)}>
          <blockquote>{what}</blockquote>
          <Asking schema={REASON} submit="Undo it" act={undo} />
        </Dialog>
      )}
    </>
  );
}
