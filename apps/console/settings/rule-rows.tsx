import type { Json, Schema, TableDescription } from '@leyline/client';
import { Pencil } from 'lucide-react';
import { useMemo } from 'react';
import { at, isBlank } from '../schema/json.js';
import { isSame } from '../schema/same.js';
import { fieldsOf } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { Value } from '../sheets/value.js';
import { compared } from './compared-rows.js';

function Cell({ name, schema, row }: { name: string; schema: Schema; row: Json }) {
  const value = at(row, name);
  return isBlank(value) ? '—' : <Value schema={schema} value={value} />;
}

interface RuleRowsProps {
  readonly book: TableDescription;
  readonly rows: readonly Json[];
  readonly onEdit?: (index: number) => void;
}

/** A table of the rules, with the book's figure struck out beside each that differs. */
export function RuleRows({ book, rows, onEdit }: RuleRowsProps) {
  const columns = fieldsOf(book.row);
  const comparison = useMemo(
    () => compared(book.rows, rows, Object.keys(book.row.properties ?? {})),
    [book, rows],
  );
  return (
    <div className="rule-rows" role="group" aria-label="The rows" tabIndex={0}>
      <table className="wrapping">
        <thead>
          <tr>
            <th scope="col">Row</th>
            {columns.map(([name, schema]) => (
              <th key={name} scope="col">
                {titleOfField(name, schema)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {comparison.rows.map(({ row, was }, index) => (
            <tr key={index}>
              <th scope="row">
                {onEdit ? (
                  <button
                    className="small"
                    aria-label={`Edit row ${index + 1}`}
                    onClick={() => onEdit(index)}
                  >
                    <Pencil aria-hidden /> {index + 1}
                  </button>
                ) : (
                  index + 1
                )}
                {!isSame(row, was) && <span className="badge warn">{was ? 'Changed' : 'New'}</span>}
              </th>
              {columns.map(([name, schema]) => (
                <td key={name}>
                  <Cell name={name} schema={schema} row={row} />
                  {was && !isSame(at(row, name), at(was, name)) && (
                    <del title="By default">
                      <Cell name={name} schema={schema} row={was} />
                    </del>
                  )}
                </td>
              ))}
            </tr>
          ))}
          {comparison.dropped.map((row, index) => (
            <tr key={`dropped ${index}`}>
              <th scope="row">
                <span className="badge warn">Dropped</span>
              </th>
              {columns.map(([name, schema]) => (
                <td key={name}>
                  <del>
                    <Cell name={name} schema={schema} row={row} />
                  </del>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
