import { isRefusal, type Json, type TableDescription } from '@leyline/client';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Asking } from '../forms/asking.js';
import { Card } from '../parts/page.js';
import { at, isRecord, listAt, textAt } from '../schema/json.js';
import { canonical, isSame } from '../schema/same.js';
import { inWords, plain } from '../schema/words.js';
import { isJudge, useTable } from '../world/table.js';
import { useSeatState } from '../world/use-seat-state.js';
import { Amendments, FOR_A_REASON, RestoreDialog, Since, type Touches } from './amendments.js';
import { provenanceOf } from './provenance.js';
import { RowDialog } from './row-dialog.js';
import { RuleRows } from './rule-rows.js';
import { SettingsPage } from './sections.js';
import { faultInWords } from './table-faults.js';

/** Rows are edited one by one and recorded together, since a table's bands must meet. */
interface Edits {
  /** The rows in force when the first edit was made. */
  readonly over: string;
  readonly rows: readonly Json[];
}

function readEdits(stored: unknown): Edits | undefined {
  const over = textAt(stored, 'over');
  return over === undefined ? undefined : { over, rows: listAt(stored, 'rows').filter(isRecord) };
}

interface TableScreenProps {
  readonly book: TableDescription;
  readonly inForce: readonly Json[];
}

function Recording({ book, inForce, edits, onEnd }: TableScreenProps & { edits: Edits; onEnd: () => void }) {
  const { world } = useTable();
  const amend = async ({ reason }: Json, idempotencyKey: string) => {
    const change = isSame(edits.rows, book.rows)
      ? { resetTables: [book.id] }
      : { tables: { [book.id]: edits.rows } };
    await world.send('AmendRules', { ...change, reason }, { idempotencyKey }).catch((error: unknown) => {
      const faults = isRefusal(error) ? error.errors.filter(({ path }) => path.startsWith('tables.')) : [];
      throw faults.length > 0
        ? new Error(faults.map((fault) => faultInWords(book.row, edits.rows, fault)).join(' '))
        : error;
    });
    onEnd();
  };
  const discard = (
    <button className="small" onClick={onEnd}>
      Discard them
    </button>
  );
  return (
    <Card title="Your edits" actions={discard}>
      <p>The table shows them, but they are not in force until you amend the rules.</p>
      {edits.over !== canonical(inForce) && (
        <p className="notice warn" role="status">
          This table has been amended since you began. Yours would take the place of that amendment too.
        </p>
      )}
      <Asking
        schema={FOR_A_REASON}
        submit="Amend the rules"
        subject={[world.id, book.id, edits.rows]}
        act={amend}
      />
    </Card>
  );
}

export function TableScreen({ book, inForce }: TableScreenProps) {
  const table = useTable();
  const [kept, keep] = useSeatState(`table.${book.id}`, readEdits);
  const edits = kept && !isSame(kept.rows, inForce) ? kept : undefined;
  const rows = edits?.rows ?? inForce;
  // The dialog holds on to its rows, so that an amendment from elsewhere cannot move the one that it has open.
  const [editing, setEditing] = useState<Edits & { index: number }>();
  const [isRestoring, setRestoring] = useState(false);
  const edit = (index: number) => setEditing({ over: edits?.over ?? canonical(inForce), rows, index });
  const title = inWords(book.id);
  const isReplaced = table.rules.tables.some(({ id, replaced }) => replaced && id === book.id);
  const touches: Touches = (amendment) =>
    at(amendment, 'tables', book.id) !== undefined || listAt(amendment, 'resetTables').includes(book.id);
  const actions = isJudge(table) && (
    <>
      {isReplaced && <button onClick={() => setRestoring(true)}>Put back the default</button>}
      <button onClick={() => edit(rows.length)}>
        <Plus aria-hidden /> Add a row
      </button>
    </>
  );
  return (
    <SettingsPage title={title} lead={`${provenanceOf(book)}: ${plain(book.source)}`} actions={actions}>
      {isReplaced && (
        <p className="notice warn">
          <span>
            This world has its own rows, and what the default table has instead is struck out.{' '}
            <Since touches={touches} />
          </span>
        </p>
      )}
      {edits && <Recording book={book} inForce={inForce} edits={edits} onEnd={() => keep(undefined)} />}
      <div className="card">
        <RuleRows book={book} rows={rows} onEdit={isJudge(table) ? edit : undefined} />
      </div>
      <Amendments touches={touches} />
      {editing && (
        <RowDialog
          title={`Row ${editing.index + 1}`}
          schema={book.row}
          row={editing.rows[editing.index]}
          onClose={() => setEditing(undefined)}
          onDone={(edited) => {
            const next = editing.rows.toSpliced(editing.index, 1, ...edited);
            keep(isSame(next, inForce) ? undefined : { over: editing.over, rows: next });
            setEditing(undefined);
          }}
        />
      )}
      {isRestoring && (
        <RestoreDialog
          title={`“${title}”`}
          amendment={{ resetTables: [book.id] }}
          onClose={() => setRestoring(false)}
        />
      )}
    </SettingsPage>
  );
}
