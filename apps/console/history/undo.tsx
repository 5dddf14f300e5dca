import { isRefusal, type Json, type Schema, type UndoPreview } from '@leyline/client';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { Failure, Loading } from '../parts/states.js';
import { titleOfCommand } from '../schema/titles.js';
import { counted, figure } from '../schema/words.js';
import { momentInWords, spanInWords } from '../world/calendar.js';
import { collectionOf, nameOf, useMirror, useTable } from '../world/table.js';
import { useCurrentReading } from '../world/use-reading.js';

const MOST_NAMED = 12;
const MOST_DEPENDENTS = 5;
const REASON: Schema = {
  properties: { reason: { type: 'string', description: 'It stays in the history, beside what was undone.' } },
  required: ['reason'],
};

/** The server names the later commands by id. A Judge knows them by what the chronicle says. */
function Obstacle({ error }: { error: unknown }) {
  const { world } = useTable();
  const dependents = isRefusal(error, 'has-dependents') ? error.dependents : [];
  const positions = dependents.slice(0, MOST_DEPENDENTS).map(({ position }) => position);
  const eventAt = (position: number, signal: AbortSignal) =>
    world.history.events({ after: position - 1, limit: 1, sentences: true, signal }).page();
  const { data: pages = [] } = useCurrentReading(['dependents', positions], (signal) =>
    Promise.all(positions.map((position) => eventAt(position, signal))),
  );
  if (dependents.length === 0) return <Failure error={error} />;
  return (
    <div className="stack">
      <Failure error="Later commands depend on it. Undo those first, in this order, or fork the world from before it." />
      <ol className="sentences">
        {pages.flatMap(({ items }) =>
          items.map(({ position, sentence }) => <li key={position}>{sentence}</li>),
        )}
        {dependents.length > positions.length && (
          <li>And {figure(dependents.length - positions.length)} more.</li>
        )}
      </ol>
    </div>
  );
}

function Restored({ kind, count, removed, ids }: UndoPreview['restored'][number]) {
  const collection = collectionOf(useTable(), kind);
  const { views } = useMirror(kind);
  if (!collection) return null;
  const names = ids.slice(0, MOST_NAMED).map((id) => nameOf(views.get(id) ?? { id }));
  const more = count > names.length ? [`${figure(count - names.length)} more`] : [];
  const all = counted(count, kind, collection.path);
  const what =
    removed === count
      ? `Removes ${all}`
      : `Restores ${all}${removed > 0 ? `, removing ${figure(removed)}` : ''}`;
  return (
    <li>
      {what}: {new Intl.ListFormat('en-GB').format([...names, ...more])}.
    </li>
  );
}

function Reach({ command, eventCount, from, to, restored }: UndoPreview) {
  const {
    settings: { calendar },
    ruleset,
  } = useTable();
  return (
    <div>
      <p>
        This undoes the whole of{' '}
        {command === null ? 'that command' : <strong>{titleOfCommand(ruleset, command)}</strong>}, which
        recorded {counted(eventCount, 'event')}.
      </p>
      <ul className="sentences">
        {to < from && (
          <li>
            Sets the clock back by {spanInWords(from - to, calendar)}, to {momentInWords(to, calendar)}.
          </li>
        )}
        {restored.map((each) => (
          <Restored key={each.kind} {...each} />
        ))}
      </ul>
    </div>
  );
}

/** There is nothing to confirm until the reach is on the screen. */
function Undoing({ commandId, onUndone }: { commandId: string; onUndone: () => void }) {
  const { world } = useTable();
  const { data, error, refetch, isFetchedAfterMount } = useCurrentReading(['undo', commandId], (signal) =>
    world.previewUndo(commandId, { signal }),
  );
  // What has come to stand in its way since the preview is shown by a new one.
  const lookAgain = (refusal: unknown): never => {
    if (isRefusal(refusal, 'has-dependents')) void refetch();
    throw refusal;
  };
  const undo = (body: Json, idempotencyKey: string) =>
    world.send('UndoCommand', { ...body, commandId }, { idempotencyKey }).then(onUndone, lookAgain);
  if (!isFetchedAfterMount) return <Loading what="Finding what it changed" />;
  if (error || !data) return <Obstacle error={error} />;
  return (
    <div className="stack" ref={focusReason}>
      <Reach {...data} />
      <Asking schema={REASON} submit="Undo it" subject={[commandId]} act={undo} />
    </div>
  );
}

function focusReason(part: HTMLElement | null): void {
  part?.querySelector('input')?.focus();
}

interface UndoProps {
  readonly commandId: string;
  readonly what: string;
  readonly onUndone?: () => void;
  /** On a line of the chronicle, which `what` quotes. */
  readonly small?: boolean;
}

export function UndoButton({ commandId, what, onUndone, small }: UndoProps) {
  const [isOpen, setOpen] = useState(false);
  const finish = () => {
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
          {small && <blockquote>{what}</blockquote>}
          <Undoing commandId={commandId} onUndone={finish} />
        </Dialog>
      )}
    </>
  );
}
