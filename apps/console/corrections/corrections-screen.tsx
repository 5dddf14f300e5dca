import { isRefusal, type Json } from '@leyline/client';
import { useEffect } from 'react';
import { UndoButton } from '../history/undo.js';
import { Card, Page } from '../parts/page.js';
import { Empty, Failure } from '../parts/states.js';
import { Working } from '../parts/working.js';
import { textAt } from '../schema/json.js';
import { useLive } from '../world/table.js';
import { useSeatState } from '../world/use-seat-state.js';
import { Changes } from './changes.js';
import { useCorrection } from './gathered.js';
import { Journal } from './journal.js';
import { Report } from './report.js';
import { Review } from './review.js';
import { useRecording } from './use-recording.js';

const readReason = (stored: unknown) => textAt(stored) ?? '';

function focus(part: HTMLElement | null): void {
  part?.focus();
}

/** With `about`, an id by its kind, the journal begins narrowed to that one. */
export function CorrectionsScreen({ about = {} }: { about?: Json }) {
  const correction = useCorrection();
  const { changes, confirmed } = correction;
  const { progress, done, error, retry } = useRecording(correction);
  const [reason, keepReason] = useSeatState('correction.reason', readReason);
  useEffect(() => {
    if (changes.length === 0) keepReason('');
  }, [changes, keepReason]);
  const draft = { reason };
  const setDraft = (next: Json) => keepReason(textAt(next, 'reason') ?? '');
  // A later correction may have taken this one back.
  const isLatest = useLive(({ correctedAt = 0 }) => correctedAt <= (done?.position ?? 0));
  const refusal = isRefusal(error, 'has-dependents')
    ? 'Nothing was recorded, as later commands would be refused. Preview again to see which.'
    : error;

  const stage = () => {
    if (confirmed) {
      return (
        <Card title="Correcting">
          {error ? (
            <Failure error={error} retry={retry} />
          ) : (
            <Working what="Correcting the past" progress={progress} />
          )}
          <p className="hint" ref={focus} tabIndex={-1}>
            It goes on if you leave or reload this page, and is recorded once.
          </p>
        </Card>
      );
    }
    if (changes.length > 0) {
      return (
        <>
          <Changes correction={correction} />
          <Review correction={correction} draft={draft} onDraft={setDraft} refusal={refusal} />
        </>
      );
    }
    if (!done || !isLatest)
      return <Empty>Pick a command in the journal to change it, drop it, or put another before it.</Empty>;
    return (
      <Card title="What changed" actions={<UndoButton commandId={done.commandId} what="this correction" />}>
        <p className="verdict good" ref={focus} tabIndex={-1}>
          The past is corrected
        </p>
        <Report report={done.report} isDone />
      </Card>
    );
  };

  return (
    <Page title="Correct the past" lead="All that followed is decided again, with the same dice.">
      <div className="columns even">
        <div className="stack">{stage()}</div>
        <Journal first={about} />
      </div>
    </Page>
  );
}
