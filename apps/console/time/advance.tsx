import type { Json } from '@leyline/client';
import { useEffect } from 'react';
import { useSend } from '../commands/use-send.js';
import { bodyOf } from '../forms/draft.js';
import { Form } from '../forms/form.js';
import { useAddress } from '../parts/address.js';
import { Card } from '../parts/page.js';
import { useKept } from '../session/use-kept.js';
import { isRecord } from '../schema/json.js';
import { useLive, useTable } from '../world/table.js';
import { dateForm, dayAfter, oneOf, spanForm } from './advance-form.js';
import { AdvancePreview, usePreview } from './advance-preview.js';
import { AdvanceReport } from './advance-report.js';

const STEPS = ['turn', 'hour', 'day', 'week', 'month', 'season', 'year'];

export function Advance() {
  const { ruleset, settings, live } = useTable();
  const [draft, setDraft] = useKept('advance', oneOf('week'), isRecord);
  const isToDate = 'to' in draft;
  const schema = isToDate ? dateForm(settings.calendar) : spanForm(ruleset);
  const body = bodyOf(schema, draft);

  const preview = usePreview(body);
  const [reported, report] = useAddress('advance');
  const advance = useSend('AdvanceTime', ({ id }) => report(id));
  const running = useLive(({ clock }) => clock.advancing?.job);
  // So that the digest follows, even of an advance that another device began.
  useEffect(() => {
    if (running !== undefined) report(running);
  });
  const shown = running ?? reported;

  const clear = () => {
    if (advance.isPending) return;
    advance.reset();
    report(undefined);
  };
  const change = (next: Json) => {
    clear();
    preview.drop();
    advance.edited();
    setDraft(next);
  };
  const run = () => {
    preview.drop();
    report(undefined);
    advance.start(body, ({ commandId }) => report(commandId));
  };
  const look = () => {
    clear();
    preview.ask();
  };

  return (
    <>
      <Card title="Advance">
        <div className="actions" role="group" aria-label="How far">
          {STEPS.map((unit) => (
            <button key={unit} className="small" onClick={() => change(oneOf(unit))}>
              1 {unit}
            </button>
          ))}
          <button
            className="small"
            onClick={() =>
              change(isToDate ? oneOf('week') : dayAfter(live.current().clock.time, settings.calendar))
            }
          >
            {isToDate ? 'By a span' : 'To a date'}
          </button>
        </div>
        <Form
          schema={schema}
          draft={draft}
          onChange={change}
          onSubmit={run}
          error={advance.error ?? preview.reading?.error}
          submit="Advance"
          write={{ ...advance, isBusy: advance.isBusy || running !== undefined }}
        >
          <button type="button" disabled={advance.isPending || running !== undefined} onClick={look}>
            Preview
          </button>
        </Form>
      </Card>
      {shown !== undefined || advance.isPending ? (
        <AdvanceReport id={shown} />
      ) : (
        <AdvancePreview {...preview} />
      )}
    </>
  );
}
