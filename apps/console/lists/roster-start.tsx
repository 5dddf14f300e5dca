import { Link } from 'wouter';
import { Empty } from '../parts/states.js';
import { keepsRoster, useTable } from '../world/table.js';
import { RosterImport } from './roster-import.js';

export function RosterStart() {
  return (
    <Empty>
      <p>No one has entered play yet.</p>
      {keepsRoster(useTable()) && (
        <div className="actions">
          <Link href="/commands/CreateCharacter" className="button primary">
            Create a character
          </Link>
          <RosterImport />
        </div>
      )}
    </Empty>
  );
}
