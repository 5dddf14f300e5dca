import type { WorldEvent } from '@leyline/client';
import { Fragment } from 'react';
import { CorrectLink } from '../sheets/correct-link.js';
import { Empty } from '../parts/states.js';
import { textAt } from '../schema/json.js';
import { inWords } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import type { Passage } from '../world/events-before.js';
import { isJudge, useTable } from '../world/table.js';
import { UndoButton } from './undo.js';

/** The server would refuse to undo these. */
const FINAL = [
  'WorldCreated',
  'WorldForked',
  'WorldRenamed',
  'CommandUndone',
  'SeedRevealed',
  'SeedReplaced',
  'ClockSet',
  'CharacterErased',
];

type Deed = [WorldEvent, ...WorldEvent[]];

/** The events of one command at one moment belong together. A retcon tells those of many commands anew. */
const deedOf = ({ commandId, time, data }: WorldEvent) =>
  [commandId, time, textAt(data.retold, 'rank')].join();

/** The latest comes first. */
function deedsIn(events: readonly WorldEvent[]): Deed[] {
  const deeds: Deed[] = [];
  for (const event of events) {
    const last = deeds.at(-1);
    if (last && deedOf(last[0]) === deedOf(event)) last.push(event);
    else deeds.push([event]);
  }
  return deeds.reverse();
}

const told = ({ sentence, type }: WorldEvent) => sentence || `${inWords(type)}.`;

export function Chronicle({ passage: { events }, live }: { passage: Passage; live?: boolean }) {
  const table = useTable();
  const deeds = deedsIn(events);
  if (deeds.length === 0) return <Empty>Nothing that you may know of has happened lately.</Empty>;
  return (
    <div
      className="chronicle"
      role={live ? 'log' : 'group'}
      aria-label="Events, the latest first"
      tabIndex={0}
    >
      {deeds.map((deed, index) => {
        const [{ position, commandId, time, data }] = deed;
        const later = deeds[index - 1]?.[0];
        const isOpen = !deed.some(({ status, type }) => status !== undefined || FINAL.includes(type));
        const mayUndo = isJudge(table) && isOpen && later?.commandId !== commandId;
        const gist = deed.find(({ type }) => type === 'TimeAdvanced') ?? deed[0];
        return (
          <Fragment key={position}>
            {later?.time !== time && <h3>{momentInWords(time, table.settings.calendar)}</h3>}
            <div className="deed">
              <div>
                {isOpen && data.retold !== undefined && <span className="badge">Retold</span>}
                {deed.map((event) => (
                  <p key={event.position} title={`Position ${event.position}`}>
                    {event.status ? <del>{told(event)}</del> : told(event)}
                  </p>
                ))}
              </div>
              {isOpen && <CorrectLink commandId={commandId} event={deed[0]} what={told(gist)} />}
              {mayUndo && <UndoButton commandId={commandId} what={told(gist)} small />}
            </div>
          </Fragment>
        );
      })}
    </div>
  );
}
