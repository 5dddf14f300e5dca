import { dateAt } from '@leyline/client';
import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { Card } from '../parts/page.js';
import { counted } from '../schema/words.js';
import { dayInWords } from '../world/calendar.js';
import { isJudge, useLive, useTable } from '../world/table.js';
import { Amendments } from './amendments.js';
import { CalendarForm } from './calendar-form.js';
import { SettingsPage } from './sections.js';

function Names({ time }: { time: number }) {
  const { calendar } = useTable().settings;
  const { months, weekdays } = calendar;
  const today = dateAt(time, calendar);
  return (
    <>
      <p>The world began on {dayInWords(0, calendar)}.</p>
      <h3>Months</h3>
      {months ? (
        <ol className="months">
          {months.map(({ name, days }, index) => (
            <li key={name} aria-current={index + 1 === today.month ? 'date' : undefined}>
              <strong dir="auto">{name}</strong>
              <span className="hint">{days === 1 ? 'A feast' : counted(days, 'day')}</span>
            </li>
          ))}
        </ol>
      ) : (
        <p className="muted">They go by their numbers.</p>
      )}
      <h3>Weekdays</h3>
      {weekdays ? (
        <ol className="chips">
          {weekdays.map((name, index) => (
            <li key={index}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ol>
      ) : (
        <p className="muted">They have no names.</p>
      )}
    </>
  );
}

function Lengths() {
  const { daysPerWeek, daysPerMonth, daysPerSeason, daysPerYear } = useTable().settings.calendar;
  const lengths = { Week: daysPerWeek, Month: daysPerMonth, Season: daysPerSeason, Year: daysPerYear };
  return (
    <Card title="Lengths">
      <dl className="facts">
        {Object.entries(lengths).map(([period, days]) => (
          <div key={period}>
            <dt>{period}</dt>
            <dd>{counted(days, 'day')}</dd>
          </div>
        ))}
      </dl>
      <p className="hint">
        The rules count by these, whatever the names. They stay for the life of the world.
      </p>
    </Card>
  );
}

export function CalendarScreen() {
  const table = useTable();
  const time = useLive(({ clock }) => clock.time);
  const [isEditing, setEditing] = useState(false);
  const lead = (
    <>
      <span className="today">{dayInWords(time, table.settings.calendar)}</span>
      Every date is told by these names, those of the past too.
    </>
  );
  const change = isJudge(table) && (
    <button className="small" aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
      <Pencil aria-hidden /> Change the names
    </button>
  );
  return (
    <SettingsPage title="Calendar" lead={lead}>
      <div className="columns">
        <Card title="Names" actions={change}>
          {isEditing ? <CalendarForm onDone={() => setEditing(false)} /> : <Names time={time} />}
        </Card>
        <div className="stack">
          <Lengths />
          <Amendments touches={(amendment) => 'calendar' in amendment} />
        </div>
      </div>
    </SettingsPage>
  );
}
