import { Link } from 'wouter';
import { Page } from '../parts/page.js';
import { momentInWords } from '../world/calendar.js';
import { useLive, useTable } from '../world/table.js';
import { Activities } from './activities.js';
import { Advance } from './advance.js';
import { clockInWords } from './clock-in-words.js';

export function TimeScreen() {
  const { calendar, pacing } = useTable().settings;
  const { time, clock, advancing } = useLive((live) => live.clock);
  const lead = (
    <>
      <span className="today">{momentInWords(time, calendar)}</span>
      {advancing ? `Advancing to ${momentInWords(advancing.to, calendar)}.` : clockInWords(clock, calendar)}
    </>
  );
  const actions = (
    <Link href="/commands/SetClock" className="button">
      Set the clock
    </Link>
  );
  return (
    <Page title="Time" lead={lead} actions={actions}>
      <div className="columns even">
        <Advance />
        {pacing === 'clocked' && <Activities />}
      </div>
    </Page>
  );
}
