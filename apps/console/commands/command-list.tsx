import type { CommandDescription } from '@leyline/client';
import { Link } from 'wouter';
import { useAddress } from '../parts/address.js';
import { Card, Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { inWords, plain } from '../schema/words.js';
import { commandsAt, useTable } from '../world/table.js';

function Commands({ title, commands }: { title: string; commands: readonly CommandDescription[] }) {
  if (commands.length === 0) return null;
  return (
    <Card title={title}>
      <ul className="tiles-list">
        {commands.map(({ name, summary }) => (
          <li key={name}>
            <Link href={`/commands/${name}`}>{inWords(name)}</Link>
            <p className="muted">{plain(summary)}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function CommandList() {
  const [search = '', setSearch] = useAddress('search');
  const found = commandsAt(useTable()).filter(({ name, summary }) =>
    `${inWords(name)} ${summary}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const box = (
    <input
      type="search"
      aria-label="Search the commands"
      placeholder="Search…"
      value={search}
      onChange={({ target }) => setSearch(target.value)}
    />
  );
  return (
    <Page title="Commands" actions={box}>
      <Commands title="A character’s acts" commands={found.filter(({ role }) => role === 'player')} />
      <Commands title="The Judge’s word" commands={found.filter(({ role }) => role === 'judge')} />
      {found.length === 0 && <Empty>No command matches.</Empty>}
    </Page>
  );
}
