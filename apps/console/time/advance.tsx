import type { Job, Json, Preview, Schema } from '@leyline/client';
import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useSend } from '../commands/use-send.js';
import { bodyOf } from '../forms/draft.js';
import { Form } from '../forms/form.js';
import { UndoButton } from '../history/undo.js';
import { Card } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { fieldOf } from '../schema/shapes.js';
import { counted, percent } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import { useLive, useTable } from '../world/table.js';
import { Digest } from './digest.js';

const STEPS = ['turn', 'hour', 'day', 'week', 'month', 'season', 'year'];

/** Before the server names a job, there is nothing to measure, and the bar only moves. */
function Progress({ job }: { job?: Job }) {
  const { settings } = useTable();
  const advancing = useLive(({ clock }) => clock.advancing);
  const cancel = useSend('CancelAdvance');
  const id = job?.id ?? advancing?.job;
  return (
    <>
      <progress aria-label="The advance" value={job?.progress} />
      <div className="spread">
        <span role="status">
          {job
            ? `${percent(job.progress)}: ${momentInWords(job.time, settings.calendar)}, ${counted(job.eventCount, 'event')}`
            : 'Advancing…'}
        </span>
        {id !== undefined && <button onClick={() => cancel.start({ job: id })}>Stop here</button>}
      </div>
      <Failure error={cancel.error} />
    </>
  );
}

export function Advance() {
  const { world, ruleset } = useTable();
  const [draft, setDraft] = useState<Json>({ by: { amount: '1', unit: 'weeks' } });
  const [job, setJob] = useState<Job>();
  const whole = ruleset.commands.find(({ name }) => name === 'AdvanceTime')?.schema ?? {};
  const schema: Schema = {
    properties: { by: { ...fieldOf(whole, 'by'), title: 'Advance by', description: '' } },
    required: ['by'],
  };
  const body = bodyOf(schema, draft);

  const preview = useMutation({ mutationFn: (): Promise<Preview> => world.preview(body) });
  const advance = useSend('AdvanceTime', setJob);
  const commandId = advance.data?.commandId;
  const report = useReport(commandId);
  const clear = () => {
    preview.reset();
    if (!advance.isPending) advance.reset();
  };
  const change = (next: Json) => {
    clear();
    advance.edited();
    setDraft(next);
  };
  const run = () => {
    preview.reset();
    setJob(undefined);
    advance.start(body);
  };
  const look = () => {
    clear();
    preview.mutate();
  };

  return (
    <>
      <Card title="Advance">
        <div className="actions" role="group" aria-label="Common spans">
          {STEPS.map((unit) => (
            <button
              key={unit}
              className="small"
              onClick={() => change({ by: { amount: '1', unit: `${unit}s` } })}
            >
              1 {unit}
            </button>
          ))}
        </div>
        <Form
          schema={schema}
          draft={draft}
          onChange={change}
          onSubmit={run}
          error={advance.error ?? preview.error}
          submit="Advance"
          write={advance}
        >
          <button type="button" disabled={preview.isPending || advance.isPending} onClick={look}>
            Preview
          </button>
        </Form>
      </Card>
      <Card
        title={advance.isIdle ? 'What would happen' : 'What happened'}
        actions={
          commandId !== undefined && <UndoButton commandId={commandId} what="this advance" onUndone={clear} />
        }
      >
        {advance.isPending && <Progress job={job} />}
        {(preview.isPending || report.isLoading) && <Loading what="Working it out" />}
        <Failure error={report.error} retry={report.refetch} />
        {report.data && <Digest advance={report.data} />}
        {preview.data && <Digest advance={preview.data} />}
        {!preview.data && !preview.isPending && !advance.isPending && !advance.data && (
          <Empty>A preview rolls the real dice and records nothing.</Empty>
        )}
      </Card>
    </>
  );
}

function useReport(job: string | undefined) {
  const { world } = useTable();
  return useQuery({
    queryKey: [world.id, 'job', job],
    queryFn: job === undefined ? skipToken : () => world.job(job),
  });
}
