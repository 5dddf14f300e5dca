import type { Calendar, Json, Schema } from '@leyline/client';
import { useState } from 'react';
import { draftAsSent } from '../forms/as-sent.js';
import { bodyOf } from '../forms/draft.js';
import { Form } from '../forms/form.js';
import { useWrite } from '../forms/use-write.js';
import { at, isRecord, listAt, numberAt } from '../schema/json.js';
import { isSame } from '../schema/same.js';
import { figure } from '../schema/words.js';
import { useTable } from '../world/table.js';
import { REASON } from './amendments.js';
import { CALENDAR_NAMES } from './calendar-names.js';
import { withPaths } from './with-paths.js';

const FORM: Schema = { properties: { ...CALENDAR_NAMES, reason: REASON }, required: ['reason'] };
const MOST_MONTHS = 100;

/** Only the names that were edited. Null takes one away. */
function changesTo(before: Calendar, body: Json): Json {
  const edited = Object.keys(CALENDAR_NAMES).filter((name) => !isSame(at(before, name), at(body, name)));
  return Object.fromEntries(edited.map((name) => [name, at(body, name) ?? null]));
}

/** The months that a calendar without names has, to be named. */
function unnamedMonths({ daysPerYear, daysPerMonth }: Calendar): Json[] {
  return Array.from({ length: Math.ceil(daysPerYear / daysPerMonth) }, (_, index) => ({
    days: Math.min(daysPerMonth, daysPerYear - index * daysPerMonth),
  }));
}

export function CalendarForm({ onDone }: { onDone: () => void }) {
  const { world, settings } = useTable();
  const [before] = useState(settings.calendar);
  const [draft, setDraft] = useState(() => draftAsSent(FORM, before));
  const write = useWrite([world.id, 'calendar'], async (body: Json, idempotencyKey) => {
    const calendar = changesTo(before, body);
    if (Object.keys(calendar).length === 0) throw new Error('Nothing in the calendar has been changed.');
    await world
      .send('AmendRules', { calendar, reason: body.reason }, { idempotencyKey })
      .catch(withPaths((path) => path.replace(/^calendar\./, '')));
  });
  const body = bodyOf(FORM, draft);
  const months = listAt(body, 'months').filter(isRecord);
  const days = months.reduce((sum, month) => sum + (numberAt(month, 'days') ?? 0), 0);
  const unnamed = unnamedMonths(before);
  const count = (
    <p className={`notice ${days === before.daysPerYear ? 'good' : 'warn'}`} role="status">
      The months have {figure(days)} of the year’s {figure(before.daysPerYear)} days.
    </p>
  );
  const offer = unnamed.length <= MOST_MONTHS && (
    <button
      type="button"
      className="add"
      onClick={() => setDraft({ ...draft, months: draftAsSent(FORM, { months: unnamed }).months })}
    >
      Name the {figure(unnamed.length)} months that it has now
    </button>
  );
  return (
    <Form
      schema={FORM}
      draft={draft}
      onChange={setDraft}
      onSubmit={() => write.start(body, onDone)}
      submit="Amend the calendar"
      write={write}
      error={write.error}
      aside={listAt(draft, 'months').length > 0 ? count : !before.months && offer}
    >
      <button type="button" onClick={onDone}>
        Cancel
      </button>
    </Form>
  );
}
