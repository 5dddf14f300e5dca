import { Link } from 'wouter';
import { Card } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { figure } from '../schema/words.js';
import { Reference } from '../sheets/reference.js';
import { spanInWords } from '../world/calendar.js';
import { isJudge, useLive, useTable } from '../world/table.js';
import { useActivities } from '../world/use-activities.js';

const MOST_SHOWN = 8;

export function Activities() {
  const table = useTable();
  const activities = useActivities();
  const now = useLive(({ clock }) => clock.time);
  return (
    <Card title="Under way">
      {activities.length === 0 && <Empty>No one is busy.</Empty>}
      <ul className="rows">
        {activities.slice(0, MOST_SHOWN).map(({ id, command, startedAt, completesAt, characters }) => (
          <li key={id} className="activity">
            <div className="spread">
              <strong>{command}</strong>
              {isJudge(table) && <Link href={`/commands/InterruptActivity/activityId/${id}`}>Interrupt</Link>}
            </div>
            <progress aria-label={command} value={now - startedAt} max={completesAt - startedAt} />
            <div className="spread">
              <span className="names">
                {characters.map((each) => (
                  <Reference key={each} kind="character" id={each} />
                ))}
              </span>
              <span className="muted">{spanInWords(completesAt - now, table.settings.calendar)} left</span>
            </div>
          </li>
        ))}
      </ul>
      {activities.length > MOST_SHOWN && (
        <p className="muted">And {figure(activities.length - MOST_SHOWN)} that end later.</p>
      )}
    </Card>
  );
}
