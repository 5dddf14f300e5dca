import type { Json, Schema } from '@leyline/client';
import { Asking } from '../forms/asking.js';
import { Chronicle } from '../history/chronicle.js';
import { Dialog } from '../parts/dialog.js';
import { Card } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { textAt } from '../schema/json.js';
import { dayInWords } from '../world/calendar.js';
import { useLive, useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';

export const REASON: Schema = { type: 'string', description: 'Only Judges and narrators read it' };
export const FOR_A_REASON: Schema = { properties: { reason: REASON }, required: ['reason'] };

/** Whether an amendment, by its event's data, changed one part of the rules. */
export type Touches = (amendment: Json) => boolean;

/** The oldest first, with those that were taken back. */
function useAmendments(touches: Touches) {
  const { world, rules } = useTable();
  const correctedAt = useLive((live) => live.correctedAt);
  const { data, error, refetch } = useReading(['amendments', rules.position, correctedAt], (signal) =>
    world.history.events({ type: 'RulesAmended', sentences: true, limit: 1000, signal }).all(),
  );
  return { events: data?.filter((event) => touches(event.data)), error, refetch };
}

/** Since when a part that differs from the book has been as it is. */
export function Since({ touches }: { touches: Touches }) {
  const { calendar } = useTable().settings;
  const { events } = useAmendments(touches);
  const last = events?.findLast(({ status }) => status === undefined);
  return events && (last ? `Amended on ${dayInWords(last.time, calendar)}.` : 'So since the world began.');
}

export function Amendments({ touches }: { touches: Touches }) {
  const { events, error, refetch } = useAmendments(touches);
  return (
    <Card title="Amendments">
      <Failure error={error} retry={refetch} />
      {!events && !error && <Loading what="Reading the amendments" />}
      {events &&
        (events.length > 0 ? <Chronicle passage={{ events, after: 0 }} /> : <Empty>None so far.</Empty>)}
    </Card>
  );
}

interface RestoreDialogProps {
  readonly title: string;
  /** All of `AmendRules` but its reason. */
  readonly amendment: Json;
  readonly onClose: () => void;
}

export function RestoreDialog({ title, amendment, onClose }: RestoreDialogProps) {
  const { world } = useTable();
  const restore = async (body: Json, idempotencyKey: string) => {
    await world.send('AmendRules', { ...amendment, reason: textAt(body, 'reason') }, { idempotencyKey });
    onClose();
  };
  return (
    <Dialog title={`Put back ${title}?`} onClose={onClose}>
      <p>From now on this world has the default again. The past stands.</p>
      <Asking schema={FOR_A_REASON} submit="Put it back" subject={[world.id, amendment]} act={restore} />
    </Dialog>
  );
}
