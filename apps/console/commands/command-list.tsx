import { byUse, type CommandDescription } from '@leyline/client';
import { Link } from 'wouter';
import { useAddress } from '../parts/address.js';
import { Card, Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { commandsAt, useTable } from '../world/table.js';
import { summaryOf } from './form-schema.js';
import { OWN_SCREENS } from './own-screens.js';
import { searched } from './search.js';

const SCREENS = new Map([...OWN_SCREENS, ['AdvanceTime', '/time']]);

function Commands({ title, commands }: { title: string; commands: readonly CommandDescription[] }) {
  const { ruleset } = useTable();
  if (commands.length === 0) return null;
  return (
    <Card title={title}>
      <ul className="tiles-list">
        {commands.map((command) => (
          <li key={command.name}>
            <Link href={SCREENS.get(command.name) ?? `/commands/${command.name}`}>{command.title}</Link>
            <p className="muted">{summaryOf(command, ruleset)}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function CommandList() {
  const table = useTable();
  const [search = '', setSearch] = useAddress('search');
  const offered = commandsAt(table).toSorted(byUse);
  const found = search.trim() === '' ? undefined : searched(offered, search);
  const box = (
    <input
      type="search"
      aria-label="Search the commands"
      placeholder="What do you want to do?"
      value={search}
      onChange={({ target }) => setSearch(target.value)}
    />
  );
  return (
    <Page title="Commands" actions={box}>
      {found ? (
        <Commands title="Best matches" commands={found} />
      ) : (
        table.ruleset.topics.map((topic) => (
          <Commands key={topic} title={topic} commands={offered.filter((each) => each.topic === topic)} />
        ))
      )}
      {(found ?? offered).length === 0 && <Empty>No command matches.</Empty>}
    </Page>
  );
}
