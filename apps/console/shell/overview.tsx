import { Dices, Hourglass } from 'lucide-react';
import { Link } from 'wouter';
import { Chronicle } from '../history/chronicle.js';
import { Places } from '../lists/places.js';
import { RosterStart } from '../lists/roster-start.js';
import { ViewTable } from '../lists/view-table.js';
import { Card, Page } from '../parts/page.js';
import { Loading } from '../parts/states.js';
import { Activities } from '../time/activities.js';
import { clockInWords } from '../time/clock-in-words.js';
import { momentInWords } from '../world/calendar.js';
import { mainAct } from '../world/main-act.js';
import { collectionOf, isJudge, useLive, useMirror, useTable } from '../world/table.js';

const PLACES_SHOWN = 6;

function Roster() {
  const collection = collectionOf(useTable(), 'character');
  const { views, status } = useMirror('character');
  if (!collection) return null;
  return (
    <Card title="Roster" actions={<Link href={`/${collection.path}`}>All characters</Link>}>
      {views.size > 0 && <ViewTable collection={collection} views={views} brief />}
      {views.size === 0 && (status === 'loading' ? <Loading what="Reading the roster" /> : <RosterStart />)}
    </Card>
  );
}

function Today() {
  const { settings, ruleset } = useTable();
  const { time, clock } = useLive((live) => live.clock);
  return (
    <>
      <span className="today">{momentInWords(time, settings.calendar)}</span>
      {ruleset.name}. {clockInWords(clock, settings.calendar)}
    </>
  );
}

function LiveChronicle() {
  const recent = useLive((live) => live.recent);
  return (
    <Card title="Chronicle" actions={<Link href="/history">History</Link>}>
      {recent ? <Chronicle passage={recent} live /> : <Loading what="Reading the chronicle" />}
    </Card>
  );
}

export function Overview() {
  const table = useTable();
  const act = mainAct(table);
  const places = collectionOf(table, 'place');
  const actions = (
    <>
      {isJudge(table) && (
        <Link href="/time" className="button">
          <Hourglass aria-hidden /> Advance time
        </Link>
      )}
      {act && (
        <Link href={act.href} className="button primary">
          <Dices aria-hidden /> {act.label}
        </Link>
      )}
    </>
  );
  return (
    <Page title={table.settings.name} lead={<Today />} actions={actions}>
      <div className="columns">
        <div className="stack">
          <Roster />
          {places && (
            <Card title="Places" actions={<Link href={`/${places.path}`}>All places</Link>}>
              <Places most={PLACES_SHOWN} />
            </Card>
          )}
        </div>
        <div className="stack">
          {table.settings.pacing === 'clocked' && <Activities />}
          <LiveChronicle />
        </div>
      </div>
    </Page>
  );
}
