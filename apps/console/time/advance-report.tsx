import type { Job, World } from '@leyline/client';
import { useQuery } from '@tanstack/react-query';
import { useSend } from '../commands/use-send.js';
import { UndoButton } from '../history/undo.js';
import { Card } from '../parts/page.js';
import { Failure, Loading } from '../parts/states.js';
import { counted, percent } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import { useLive, useTable } from '../world/table.js';
import { Digest } from './digest.js';

const POLL_MS = 500;
const WITHDRAWALS = {
  undone: 'This advance has been undone.',
  replaced: 'The past has been corrected since this advance. The history tells what happened now.',
};

/** A retcon may change what an advance made happen, and yet leave its last event standing. */
async function withdrawalOf(world: World, { id, position }: Job, signal: AbortSignal) {
  const [{ items }, retcons] = await Promise.all([
    world.history.events({ after: position - 1, limit: 1, signal }).page(),
    world.history.events({ after: position, type: 'PastCorrected', signal }).all(),
  ]);
  const status = items.find(({ commandId }) => commandId === id)?.status;
  return status ?? (retcons.some((retcon) => !retcon.status) ? 'replaced' : undefined);
}

/** Before the server names a job, there is nothing to measure, and the bar only moves. */
function Progress({ job }: { job?: Job }) {
  const { settings } = useTable();
  const cancel = useSend('CancelAdvance');
  return (
    <>
      <progress aria-label="The advance" value={job?.progress} />
      <div className="spread">
        <span role="status">
          {job
            ? `${percent(job.progress)}: ${momentInWords(job.time, settings.calendar)}, ${counted(job.eventCount, 'event')}`
            : 'Advancing…'}
        </span>
        {job && <button onClick={() => cancel.start({ job: job.id })}>Stop here</button>}
      </div>
      <Failure error={cancel.error} />
    </>
  );
}

function Ended({ job }: { job: Job }) {
  const { calendar } = useTable().settings;
  const hasMovedOn = useLive(({ position, clock }) => position > job.position && clock.time >= job.to);
  const notes = [
    job.cancelled && 'It was stopped early.',
    job.state === 'failed' && `It failed, and got no further than ${momentInWords(job.time, calendar)}.`,
    hasMovedOn && 'The world has moved on since. This is how the advance left it.',
  ].filter((note) => note !== false);
  return (
    <>
      {notes.length > 0 && (
        <p className="notice" role="status">
          {notes.join(' ')}
        </p>
      )}
      <Digest advance={{ ...job, to: job.state === 'failed' ? job.time : job.to }} />
    </>
  );
}

/** An advance as the server has it, whoever began it. One that has only just been sent has no id yet. */
export function AdvanceReport({ id }: { id?: string }) {
  const { world } = useTable();
  const correctedAt = useLive((live) => live.correctedAt);
  const { data, error, refetch } = useQuery({
    queryKey: [world.id, 'advance', id, correctedAt],
    async queryFn({ signal }) {
      const job = await world.job(id ?? '', { signal });
      return {
        job,
        withdrawal: job.state === 'running' ? undefined : await withdrawalOf(world, job, signal),
      };
    },
    enabled: id !== undefined,
    refetchInterval: ({ state }) => state.data?.job.state === 'running' && POLL_MS,
  });
  const { job, withdrawal } = data ?? {};
  const standing = job?.state !== 'running' && !withdrawal ? job : undefined;
  return (
    <Card
      title="What happened"
      actions={standing && <UndoButton commandId={standing.id} what="this advance" />}
    >
      <Failure error={error} retry={refetch} />
      {(id === undefined || job?.state === 'running') && <Progress job={job} />}
      {id !== undefined && !job && !error && <Loading what="Reading the digest" />}
      {withdrawal && (
        <p className="notice" role="status">
          {WITHDRAWALS[withdrawal]}
        </p>
      )}
      {standing && <Ended job={standing} />}
    </Card>
  );
}
