import { isRefusal, type Json, type Schema } from '@leyline/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { Empty, Failure, Loading } from '../parts/states.js';
import { listAt, numberAt } from '../schema/json.js';
import { fieldsOf, narrowed } from '../schema/shapes.js';
import { inWords, percent, plain } from '../schema/words.js';
import { Chance } from '../sheets/chance.js';
import { Sheet } from '../sheets/sheet.js';
import { Throw, THROW_FIELDS } from './throw.js';
import { toneOf } from './tone.js';

const MOST_IN_GIST = 4;

function chancesIn(schema: Schema, odds: Json) {
  return fieldsOf(schema).flatMap(([key, field]) => {
    const chance = numberAt(odds, key);
    const { format, description } = narrowed(field, chance);
    return format === 'chance' && chance !== undefined ? { key, chance, description } : [];
  });
}

/** For a narrow screen. It repeats the odds, so a screen reader is spared it. */
export function Gist({ schema, odds }: { schema: Schema; odds: Json }) {
  return (
    <p className="gist" aria-hidden>
      {chancesIn(schema, odds)
        .slice(0, MOST_IN_GIST)
        .map(({ key, chance }) => (
          <span key={key} className={toneOf(key)}>
            {inWords(key)} <strong>{percent(chance)}</strong>
          </span>
        ))}
    </p>
  );
}

export function Odds({ schema, reading }: { schema: Schema; reading?: UseQueryResult<Json> }) {
  if (!reading) return <Empty>Fill in the form to see the exact chances.</Empty>;
  if (isRefusal(reading.error))
    return <Empty>As things stand, there are no odds. {reading.error.detail}</Empty>;
  if (reading.error) return <Failure error={reading.error} retry={reading.refetch} />;
  const odds = reading.data;
  if (!odds) return <Loading what="Working out the chances" />;

  const chances = chancesIn(schema, odds);
  return (
    <div className="stack odds" aria-busy={reading.isPlaceholderData}>
      <ul className="chances" aria-live="polite">
        {chances.map(({ key, chance, description }) => (
          <li key={key} className={toneOf(key)} title={description && plain(description)}>
            <span>{inWords(key)}</span>
            <Chance of={chance} />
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
