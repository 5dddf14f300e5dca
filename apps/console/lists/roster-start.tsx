import { Link } from 'wouter';
import { Empty } from '../parts/states.js';
import { creatorOf, keepsRoster, useTable } from '../world/table.js';
import { RosterImport } from './roster-import.js';

export function RosterStart() {
  const table = useTable();
  const create = creatorOf(table, 'character');
  return (
    <Empty>
      <p>No one has entered play yet.</p>
      {create && (
        <div className="actions">
          <Link href={`/commands/${create.name}`} className="button primary">
            {create.title}
          </Link>
          {keepsRoster(table) && <RosterImport />}
        </div>
      )}
    </Empty>
  );
}
