import { Link } from 'wouter';
import { Card } from '../parts/page.js';
import { counted, inWords } from '../schema/words.js';
import { useTable } from '../world/table.js';
import { Amendments } from './amendments.js';
import { Options } from './options.js';
import { provenanceOf } from './provenance.js';
import { SettingsPage } from './sections.js';

function Tables() {
  const { tables } = useTable().rules;
  if (tables.length === 0) return null;
  const inOrder = tables.toSorted(
    (a, b) => Number(b.replaced) - Number(a.replaced) || a.id.localeCompare(b.id),
  );
  return (
    <Card title="Tables">
      <ul className="tiles-list">
        {inOrder.map((table) => (
          <li key={table.id}>
            <Link href={`/settings/rules/${table.id}`}>{inWords(table.id)}</Link>
            <p className="muted">
              {counted(table.rows.length, 'row')} ·{' '}
              {table.replaced ? <span className="badge warn">This world’s own</span> : provenanceOf(table)}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function RulesScreen() {
  const { ruleset } = useTable();
  return (
    <SettingsPage title="Rules" lead={`${ruleset.name}, as this world plays it now.`}>
      <div className="columns">
        <div className="stack">
          <Options />
          <Tables />
        </div>
        <Amendments touches={() => true} />
      </div>
    </SettingsPage>
  );
}
