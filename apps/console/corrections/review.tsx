import { randomKey, type Json, type Schema } from '@leyline/client';
import { useState } from 'react';
import { Form } from '../forms/form.js';
import { NO_WRITE } from '../forms/use-write.js';
import { Moved } from '../parts/moved.js';
import { Card } from '../parts/page.js';
import { Failure } from '../parts/states.js';
import { Working } from '../parts/working.js';
import { textAt } from '../schema/json.js';
import { counted } from '../schema/words.js';
import type { Correction } from './gathered.js';
import { Report } from './report.js';

const REASON: Schema = {
  properties: { reason: { type: 'string', description: 'It stays in the history. Players do not see it.' } },
  required: ['reason'],
};

interface ReviewProps {
  readonly correction: Correction;
  readonly draft: Json;
  readonly onDraft: (draft: Json) => void;
  /** What the last confirmation met. */
  readonly refusal: unknown;
}

/**
 * Leave to drop is given for one preview, and lapses with it. Without that leave the server drops nothing, so a Judge may
 * confirm in a world too busy for any preview to last.
 */
function Confirm({ correction: { changes, preview, keep }, draft, onDraft, refusal }: ReviewProps) {
  const [dropsOf, setDropsOf] = useState<string>();
  const [objection, setObjection] = useState<string>();
  const refused = preview.isOutdated ? 0 : (preview.answer?.refused.length ?? 0);
  const dropRefused = refused > 0 && dropsOf === preview.attempt;
  const reason = textAt(draft, 'reason')?.trim();
  const confirm = () => {
    if (!reason) setObjection('Give a reason for the correction.');
    else if (refused > 0 && !dropRefused)
      setObjection('Correct what would be refused as well, or choose to drop it.');
    else
      keep({
        changes,
        confirmed: { key: randomKey(), body: { reason, ...(dropRefused && { dropRefused }) } },
      });
  };
  const drop = (isChosen: boolean) => {
    setObjection(undefined);
    setDropsOf(isChosen ? preview.attempt : undefined);
  };
  const choice = refused > 0 && (
    <label className="check notice warn">
      <input type="checkbox" checked={dropRefused} onChange={({ target }) => drop(target.checked)} />
      Drop the {refused === 1 ? 'command' : counted(refused, 'command')} that would be refused
    </label>
  );
  return (
    <Card title="Confirm">
      <Form
        schema={REASON}
        draft={draft}
        onChange={(next) => {
          setObjection(undefined);
          onDraft(next);
        }}
        onSubmit={confirm}
        submit="Correct the past"
        write={NO_WRITE}
        error={objection ?? refusal}
        aside={choice}
      />
    </Card>
  );
}

/** There is nothing to confirm until the changes have been previewed. */
export function Review(props: ReviewProps) {
  const { preview, atFault } = props.correction;
  const { answer, error, isOutdated } = preview;
  return (
    <>
      <Card title="What would change">
        {preview.attempt === undefined && <button onClick={() => preview.ask()}>Preview</button>}
        {preview.isWorking && (
          <Working what="Deciding the past again" progress={preview.progress} onStop={preview.stop} />
        )}
        {isOutdated && (
          <Moved again="Preview again" onAgain={preview.ask}>
            The world has moved since the preview, which no longer holds.
          </Moved>
        )}
        {atFault && <p>Change {atFault.index + 1} is not allowed as it is. Edit it, or remove it.</p>}
        {!isOutdated && !atFault && <Failure error={error} retry={preview.ask} />}
        {!isOutdated && answer && <Report report={answer} />}
      </Card>
      {answer && <Confirm {...props} />}
    </>
  );
}
