import { isRefusal, type Json, type Schema } from '@leyline/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { Empty, Failure, Loading } from '../parts/states.js';
import { listAt, numberAt } from '../schema/json.js';
import { fieldsOf, narrowed } from '../schema/shapes.js';
import { inWords, percent } from '../schema/words.js';
import { Sheet } from '../sheets/sheet.js';
import { Throw, THROW_FIELDS } from './throw.js';
import { toneOf } from './tone.js';

export function Odds({ schema, reading }: { schema: Schema; reading?: UseQueryResult<Json> }) {
  if (!reading) return <Empty>Fill in the form to see the exact chances.</Empty>;
  if (isRefusal(reading.error)) return <Empty>The rules would refuse this. The form says why.</Empty>;
  if (reading.error) return <Failure error={reading.error} retry={reading.refetch} />;
  const odds = reading.data;
  if (!odds) return <Loading what="Working out the chances" />;

  const chances = fieldsOf(schema).flatMap(([key, field]) => {
    const chance = numberAt(odds, key);
    const { format, description } = narrowed(field, chance);
    return format === 'chance' && chance !== undefined ? { key, chance, description } : [];
  });
  return (
    <div className="stack odds" aria-busy={reading.isPlaceholderData}>
      <ul className="chances" aria-live="polite">
        {chances.map(({ key, chance, description }) => (
          <li key={key} className={toneOf(key)} title={description}>
            <span>{inWords(key)}</span>
            <span className="bar" aria-hidden>
              <span style={{ width: `${chance * 100}%` }} />
            </span>
            <strong>{percent(chance)}</strong>
          </li>
        ))}
      </ul>
      <Throw of={odds} />
      <Sheet
        schema={schema}
        value={odds}
        omit={[...THROW_FIELDS, 'warnings', ...chances.map(({ key }) => key)]}
        brief
      />
      {listAt(odds, 'warnings').map((warning, index) => (
        <div key={index} className="notice warn">
          <TriangleAlert aria-hidden />
          <p>{String(warning)}</p>
        </div>
      ))}
    </div>
  );
}
