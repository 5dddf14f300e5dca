import type { Schema, Verification } from '@leyline/client';
import { useMutation } from '@tanstack/react-query';
import { BookText, Download, GitFork, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { download } from '../parts/download.js';
import { Failure, Loading } from '../parts/states.js';
import { textAt } from '../schema/json.js';
import { counted } from '../schema/words.js';
import { isJudge, useLive, useTable } from '../world/table.js';

const FORK: Schema = {
  properties: {
    id: { type: 'string', description: 'Of the new world: small letters, digits and hyphens' },
    name: { type: 'string' },
  },
  required: ['id'],
};

function ForkButton({ position }: { position: number }) {
  const { world, settings } = useTable();
  const [, navigate] = useLocation();
  const [isOpen, setOpen] = useState(false);
  const fork = async (body: unknown, idempotencyKey: string) => {
    const { id } = await world.fork(
      { id: textAt(body, 'id') ?? '', name: textAt(body, 'name'), atPosition: position },
      { idempotencyKey },
    );
    navigate(`~/worlds/${id}`);
  };
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <GitFork aria-hidden /> Fork from here
      </button>
      {isOpen && (
        <Dialog title="Fork the world" onClose={() => setOpen(false)}>
          <p>
            The fork has this history up to position {position}, and its own dice from there. This world stays
            as it is.
          </p>
          <Asking
            schema={FORK}
            submit="Fork"
            first={{ id: `${world.id}-at-${position}`, name: `${settings.name} (fork)` }}
            subject={[world.id, position]}
            act={fork}
          />
        </Dialog>
      )}
    </>
  );
}

function Verdict({ ok, events, dice, problems }: Verification) {
  const since = useLive((live) => live.position) - events;
  return (
    <div className={`notice ${ok ? 'good' : 'bad'}`} role="status">
      <ShieldCheck aria-hidden />
      <div>
        <p>
          {ok ? 'The history is sound' : 'The history has faults'}: {counted(events, 'event')} replayed, and{' '}
          {counted(dice, 'die', 'dice')} checked against the seed.
          {since > 0 && ` That leaves out ${counted(since, 'event')} recorded since.`}
        </p>
        <ul>
          {problems.map(({ detail }, index) => (
            <li key={index}>{detail}</li>
          ))}
        </ul>
      </div>
    </div>
  );
}

export function Safekeeping({ position }: { position: number }) {
  const table = useTable();
  const { id, history } = table.world;
  const verify = useMutation({ mutationFn: () => history.verify() });
  const save = useMutation({
    mutationFn: async (form: 'ndjson' | 'md') =>
      download(
        `${id}.${form}`,
        await (form === 'md' ? history.chronicle({ atPosition: position }) : history.export()),
      ),
  });
  return (
    <>
      <div className="actions">
        {table.seat.role === 'operator' && <ForkButton position={position} />}
        <button disabled={save.isPending} onClick={() => save.mutate('md')}>
          <BookText aria-hidden /> Save the story
        </button>
        {isJudge(table) && (
          <>
            <button
              disabled={save.isPending}
              onClick={() => save.mutate('ndjson')}
              title="The whole log, with its secrets and dice seeds"
            >
              <Download aria-hidden /> Export
            </button>
            <button disabled={verify.isPending} onClick={() => verify.mutate()}>
              <ShieldCheck aria-hidden /> Verify
            </button>
          </>
        )}
      </div>
      {verify.isPending && <Loading what="Replaying the log" />}
      {verify.data && <Verdict {...verify.data} />}
      <Failure error={save.error ?? verify.error} />
    </>
  );
}
