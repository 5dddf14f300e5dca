import { useMemo } from 'react';
import { Link } from 'wouter';
import { Card } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { numberAt, textAt } from '../schema/json.js';
import { figure, inWords } from '../schema/words.js';
import { Reference } from '../sheets/reference.js';
import { isJudge, useLive, useShelf, useTable } from '../world/table.js';
import { spanInWords } from './calendar.js';

const MOST_SHOWN = 8;

interface Activity {
  readonly id: string;
  readonly command: string;
  readonly startedAt: number;
  readonly completesAt: number;
  readonly characters: string[];
}

/** The soonest to end first. */
export function useActivities(): Activity[] {
  const { views } = useShelf('character');
  return useMemo(() => {
    const byId = new Map<string, Activity>();
    for (const { id: character, activity } of views.values()) {
      const id = textAt(activity, 'activityId');
      if (id === undefined) continue;
      const known = byId.get(id) ?? {
        id,
        command: inWords(textAt(activity, 'command') ?? ''),
        startedAt: numberAt(activity, 'startedAt') ?? 0,
        completesAt: numberAt(activity, 'completesAt') ?? 0,
        characters: [],
      };
      known.characters.push(character);
      byId.set(id, known);
    }
    return [...byId.values()].sort((a, b) => a.completesAt - b.completesAt);
  }, [views]);
}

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
