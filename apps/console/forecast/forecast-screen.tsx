import type { AnyView, Forecast } from '@leyline/client';
import { useState } from 'react';
import { Moved } from '../parts/moved.js';
import { Card, Page } from '../parts/page.js';
import { reasonFor } from '../parts/refusal-words.js';
import { Empty } from '../parts/states.js';
import { Working } from '../parts/working.js';
import { titleOfCommand } from '../schema/titles.js';
import { counted, percent } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import { useTable } from '../world/table.js';
import { useSeatState } from '../world/use-seat-state.js';
import { useLongAnswer } from '../world/use-long-answer.js';
import { Outlook } from './outlook.js';
import { QuestionForm } from './question-form.js';
import { readQuestion, requestOf, subjectsOf, watchOf, type Question, type Subject } from './question.js';

interface Future {
  readonly forecast: Forecast;
  /** The time when it began, and each subject as it was then. */
  readonly from: number;
  readonly starts: readonly { readonly subject: Subject; readonly view: AnyView }[];
}

function reveal(part: HTMLElement | null): void {
  part?.scrollIntoView({ block: 'nearest' });
}

function Futures({ forecast: { runs, series, refused }, from, starts }: Future) {
  const { ruleset, settings } = useTable();
  const [start, end] = [from, series[0]?.points.at(-1)?.time ?? from].map((time) =>
    momentInWords(time, settings.calendar),
  );
  return (
    <>
      <Card title="The futures played">
        <p role="status" ref={reveal}>
          {counted(runs, 'future')}, from {start} to {end}.
        </p>
        <p className="hint">
          In each chart the line is the middle future. Half of all futures lie in the darker band, and nine in
          ten in the lighter.
        </p>
        {refused.map(({ index, command, share, ...refusal }) => (
          <p key={index} className="notice warn">
            {titleOfCommand(ruleset, command)} was refused in {percent(share)} of them, which went on without
            it: {reasonFor(refusal)}
          </p>
        ))}
      </Card>
      {starts.map(({ subject, view }) => (
        <Outlook
          key={`${subject.collection.path}/${subject.id}`}
          subject={subject}
          view={view}
          from={from}
          pointsOf={(field) => series.find(({ watch }) => watch === watchOf(subject, field))?.points ?? []}
        />
      ))}
    </>
  );
}

/** With a path and an id, it begins with that sheet's subject. */
export function ForecastScreen({ path = '', id = '' }: { path?: string; id?: string }) {
  const table = useTable();
  const { world, live } = table;
  const name = `forecast/${path}/${id}`;
  const [kept, keep] = useSeatState(name, readQuestion);
  const [objection, setObjection] = useState<string>();
  const question = kept ?? {
    draft: { ...(id && { [path]: [id] }), by: { amount: '1', unit: 'years' } },
    acts: [],
    numbers: {},
  };
  const request = requestOf(table, question);
  const subjects = subjectsOf(table, question);

  // The attempt is the seed, so that a reload shows the same futures.
  const work = useLongAnswer(name, [request, question.numbers], async (options, seed): Promise<Future> => {
    if (typeof request === 'string') throw new Error(request);
    const now = live.current().clock.time;
    const forecast = await world.forecast({ ...request, seed }, options);
    const then = { atPosition: forecast.position, signal: options.signal };
    const starts = subjects.map(async (subject) => ({
      subject,
      view: await world.history.get(subject.collection.path, subject.id, then),
    }));
    return {
      forecast,
      from: Math.min(now, forecast.series[0]?.points[0]?.time ?? now),
      starts: await Promise.all(starts),
    };
  });
  const change = (next: Question) => {
    setObjection(undefined);
    work.stop();
    keep(next);
  };
  const ask = () => (typeof request === 'string' ? setObjection(request) : work.ask());

  return (
    <Page title="Forecast" lead="Plays the future many times, each with other dice. Nothing is recorded.">
      <div className="columns forecast">
        <QuestionForm
          question={question}
          onChange={change}
          onSubmit={ask}
          error={objection ?? (work.isOutdated ? undefined : work.error)}
        />
        <div className="stack">
          {work.isWorking && (
            <div className="card" ref={reveal}>
              <Working what="Playing the futures" progress={work.progress} onStop={work.stop} />
            </div>
          )}
          {work.isOutdated && work.answer && (
            <Moved again="Forecast again" onAgain={ask}>
              The world has moved since. This forecast knows nothing of what happened after it began.
            </Moved>
          )}
          {work.answer && <Futures {...work.answer} />}
          {!work.answer && !work.isWorking && (
            <Empty>Choose whom and how long, to see what may become of them.</Empty>
          )}
        </div>
      </div>
    </Page>
  );
}
