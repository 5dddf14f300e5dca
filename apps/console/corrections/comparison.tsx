import { hintsOf, type Json, type Schema } from '@leyline/client';
import { HeadedRows } from '../parts/headed-rows.js';
import { titleOfField } from '../schema/titles.js';
import { at, isRecord } from '../schema/json.js';
import { isSame } from '../schema/same.js';
import { fieldOf, fieldsOf, narrowed } from '../schema/shapes.js';
import { Value } from '../sheets/value.js';

type Sides<Side> = readonly [Side, Side];

interface Row {
  readonly titles: readonly string[];
  readonly schema: Schema;
  readonly values: Sides<unknown>;
}

/** In the schema's order. Of a group that both sides have, only the parts that differ. */
function rowsOf(declared: Schema, [before, after]: Sides<Json>, above: readonly string[] = []): Row[] {
  const group = narrowed(declared, after);
  const names = new Set([...fieldsOf(group).map(([key]) => key), ...Object.keys({ ...before, ...after })]);
  return [...names].flatMap((name) => {
    const [schema, one, other] = [fieldOf(group, name), at(before, name), at(after, name)];
    if (hintsOf(schema).shown === false) return [];
    const titles = [...above, titleOfField(name, schema)];
    if (isRecord(one) && isRecord(other)) return rowsOf(schema, [one, other], titles);
    return isSame(one, other) ? [] : [{ titles, schema, values: [one, other] }];
  });
}

interface ComparisonProps {
  readonly label: string;
  readonly schema: Schema;
  readonly headings: Sides<string>;
  readonly sides: Sides<Json>;
}

/** What differs between two sheets, or two bodies of a command, in the words and units of a sheet. */
export function Comparison({ label, schema, headings, sides }: ComparisonProps) {
  const rows = rowsOf(schema, sides);
  if (rows.length === 0) return <p className="hint">Nothing differs.</p>;
  return (
    <table className="wrapping comparison" aria-label={label}>
      <HeadedRows
        headings={['What', ...headings]}
        rows={rows.map(({ titles, schema: field, values }) => ({
          heading: titles.join(': '),
          cells: values.map((value, side) => <Value key={side} schema={field} value={value} />),
        }))}
      />
    </table>
  );
}
