import type { JournalledCommand, JournalQuery, Json, Schema, World } from '@leyline/client';
import { Fragment, useState } from 'react';
import { ActInBrief, isOfTheStory } from '../commands/acts.js';
import { Fields } from '../forms/field.js';
import { Card } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { titleOfCommand } from '../schema/titles.js';
import { textAt } from '../schema/json.js';
import { REFERS_TO } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import { LARGEST_PAGE, readBack } from '../world/events-before.js';
import { useLive, useTable } from '../world/table.js';
import { useReading } from '../world/use-reading.js';
import { CorrectLink } from '../sheets/correct-link.js';

const A_PAGE = 30;

/** Commands can share a position, and a page never parts those. */
async function commandsUpTo(world: World, upTo: number, query: JournalQuery) {
  const { items, after } = await readBack(upTo, A_PAGE, async (from, to) => {
    const found: JournalledCommand[] = [];
    const limit = Math.min(LARGEST_PAGE, 2 * (to - from));
    for await (const entry of world.history.commands({ ...query, after: from, limit })) {
      if (entry.position > to) break;
      if (found.push(entry) > LARGEST_PAGE && to - from > LARGEST_PAGE) return undefined;
    }
    return found;
  });
  const start = items.length > A_PAGE ? (items.at(-A_PAGE)?.position ?? 1) - 1 : after;
  return { entries: items.filter(({ position }) => position > start).reverse(), after: start };
}

function Entry({ commandId, command, body, status, retcon, time }: JournalledCommand) {
  const { ruleset, settings } = useTable();
  const title = titleOfCommand(ruleset, command);
  const isOpen =
    (status === 'stands' || status === 'dropped') && (isOfTheStory(command) || command === 'Retcon');
  const Told = status === 'stands' ? 'div' : 'del';
  return (
    <div className="deed">
      <div>
        {status !== 'stands' && <span className="badge bad">{inWords(status)}</span>}
        {status === 'stands' && retcon !== undefined && <span className="badge">Corrected</span>}
        <Told className="entry">
          <strong>{title}</strong>
          <ActInBrief command={command} body={body} />
        </Told>
      </div>
      {isOpen && (
        <CorrectLink commandId={commandId} what={`${title}, ${momentInWords(time, settings.calendar)}`} />
      )}
    </div>
  );
}

/** Every command that the world has accepted, the latest first. */
export function Journal({ first }: { first: Json }) {
  const { world, ruleset, settings } = useTable();
  const head = useLive((live) => live.position);
  const [ends, setEnds] = useState<readonly number[]>([]);
  const kinds = ruleset.collections.map(({ kind }) => kind).filter((kind) => kind !== 'spell');
  const [about, setAbout] = useState(kinds.some((kind) => kind in first) ? first : {});
  const filter: Schema = {
    properties: Object.fromEntries(kinds.map((kind) => [kind, { type: 'string', [REFERS_TO]: kind }])),
  };
  const [stream] = Object.keys(about).map((kind) => `${kind}/${textAt(about, kind) ?? ''}`);
  const upTo = ends.at(-1) ?? head;
  const { data, error, refetch, isPlaceholderData } = useReading(['journal', stream, upTo, head], (signal) =>
    commandsUpTo(world, upTo, { stream, signal }),
  );
  // The journal is filtered by one thing at a time.
  const narrow = (next: Json) => {
    const named = Object.entries(next).filter(([, id]) => id !== undefined);
    const fresh = named.filter(([kind]) => !(kind in about));
    setAbout(Object.fromEntries(fresh.length > 0 ? fresh : named));
    setEnds([]);
  };
  const paging = (
    <>
      {ends.length > 0 && (
        <button className="small" onClick={() => setEnds(ends.slice(0, -1))}>
          Later
        </button>
      )}
      {data && data.after > 1 && (
        <button className="small" onClick={() => isPlaceholderData || setEnds([...ends, data.after])}>
          Earlier
        </button>
      )}
    </>
  );
  return (
    <Card title="Journal" actions={paging}>
      <Fields schema={filter} draft={about} onChange={narrow} />
      <Failure error={error} retry={refetch} />
      {!data && !error && <Loading what="Reading the journal" />}
      {data?.entries.length === 0 && <Empty>Nothing was done in this part of the history.</Empty>}
      {!!data?.entries.length && (
        <div
          className="chronicle"
          role="group"
          aria-label="Commands, the latest first"
          aria-busy={isPlaceholderData}
          tabIndex={0}
        >
          {data.entries.map((entry, index) => (
            <Fragment key={entry.commandId}>
              {data.entries[index - 1]?.time !== entry.time && (
                <h3>{momentInWords(entry.time, settings.calendar)}</h3>
              )}
              <Entry {...entry} />
            </Fragment>
          ))}
        </div>
      )}
    </Card>
  );
}
