import { hintsOf, isRefusal, type Json, type Schema } from '@leyline/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { Empty, Failure, Loading, messageOf } from '../parts/states.js';
import { WaysOut } from '../parts/ways-out.js';
import { listAt, numberAt, textAt } from '../schema/json.js';
import { fieldsOf, narrowed } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { percent, plain } from '../schema/words.js';
import { Chance } from '../sheets/chance.js';
import { Sheet } from '../sheets/sheet.js';
import { Throw, THROW_FIELDS } from './throw.js';

const MOST_IN_GIST = 4;

function chancesIn(schema: Schema, odds: Json) {
  return fieldsOf(schema).flatMap(([key, field]) => {
    const chance = numberAt(odds, key);
    const exact = { ...narrowed(field, chance), ...field };
    if (exact.format !== 'chance' || chance === undefined) return [];
    const { tone = 'plain' } = hintsOf(field);
    return {
      key,
      title: titleOfField(key, field),
      tone,
      extreme: textAt(exact, 'x-extreme'),
      chance,
      description: exact.description,
    };
  });
}

/** For a narrow screen: the best and the worst, and what else fits. It repeats the odds, so a screen reader is spared it. */
export function Gist({ schema, odds }: { schema: Schema; odds: Json }) {
  const chances = chancesIn(schema, odds);
  const kept = chances.toSorted((a, b) => Number(!a.extreme) - Number(!b.extreme)).slice(0, MOST_IN_GIST);
  return (
    <p className="gist" aria-hidden>
      {chances
        .filter((each) => kept.includes(each))
        .map(({ key, title, tone, chance }) => (
          <span key={key} className={tone}>
            {title} <strong>{percent(chance)}</strong>
          </span>
        ))}
    </p>
  );
}

export function Odds({ schema, reading }: { schema: Schema; reading?: UseQueryResult<Json> }) {
  if (!reading) return <Empty>Fill in the form to see the exact chances.</Empty>;
  if (isRefusal(reading.error))
    return (
      <Empty>
        As things stand, there are no odds. {messageOf(reading.error)}
        <WaysOut from={reading.error} />
      </Empty>
    );
  if (reading.error) return <Failure error={reading.error} retry={reading.refetch} />;
  const odds = reading.data;
  if (!odds) return <Loading what="Working out the chances" />;

  const chances = chancesIn(schema, odds);
  return (
    <div className="stack odds" aria-busy={reading.isPlaceholderData}>
      <ul className="chances" aria-live="polite">
        {chances.map(({ key, title, tone, chance, description }) => (
          <li key={key} className={tone} title={description && plain(description)}>
            <span>{title}</span>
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
