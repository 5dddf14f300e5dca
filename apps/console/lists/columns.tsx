import type { AnyView, CollectionDescription, Schema } from '@leyline/client';
import type { ReactNode } from 'react';
import { isList, numberAt, textAt } from '../schema/json.js';
import { fieldsOf, itemsOf, narrowed, REFERS_TO, wordsOf } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';
import { hueOf, readGauge } from '../sheets/gauges.js';
import { Meter } from '../sheets/meter.js';
import { Reference } from '../sheets/reference.js';
import { Value } from '../sheets/value.js';
import { Power } from './places.js';

const MOST_GAUGES = 3;
const MOST_FACTS = 4;

export interface Column {
  readonly name: string;
  /** A narrow table does without it. */
  readonly minor: boolean;
  readonly sortKey: (view: AnyView) => string | number | undefined;
  readonly cell: (view: AnyView) => ReactNode;
}

function gaugeColumn(name: string, index: number): Column {
  return {
    name,
    minor: index > 1,
    sortKey: (view) => readGauge(view, name)?.value,
    cell(view) {
      const reading = readGauge(view, name);
      return reading && <Meter reading={reading} hue={hueOf(index)} />;
    },
  };
}

function factColumn(name: string, schema: Schema, minor: boolean): Column {
  return {
    name,
    minor,
    sortKey: (view) => numberAt(view, name) ?? textAt(view, name),
    cell({ [name]: value }) {
      if (isList(value)) return value.map((word) => inWords(String(word))).join(', ');
      return value !== undefined && <Value schema={schema} value={value} name={name} />;
    },
  };
}

const residence: Column = {
  name: 'residence',
  minor: true,
  sortKey: (view) => textAt(view, 'residence', 'place'),
  cell(view) {
    const place = textAt(view, 'residence', 'place');
    return (
      place !== undefined && (
        <span className="clamped">
          <Reference kind="place" id={place} />
        </span>
      )
    );
  },
};

function fitsACell([name, schema]: [string, Schema]): boolean {
  if (name === 'id' || name === 'name') return false;
  const { type, [REFERS_TO]: kind } = narrowed(schema, 0);
  return (
    type === 'integer' ||
    kind !== undefined ||
    wordsOf(type === 'array' ? itemsOf(schema) : schema) !== undefined
  );
}

const power: Column = {
  name: 'power',
  minor: false,
  sortKey: (view) => textAt(view, 'kind'),
  cell: (view) => <Power place={view} />,
};

/** The columns after the name: the gauges that any of a roster has, and otherwise the first plain facts. */
export function columnsOf(
  { schema, gauges, kind }: CollectionDescription,
  views: readonly AnyView[],
): Column[] {
  const { properties = {} } = schema;
  if (kind === 'character' && gauges.length > 0) {
    const inUse = gauges
      .map(gaugeColumn)
      .filter(({ sortKey }) => views.some((view) => sortKey(view) !== undefined));
    return [...inUse.slice(0, MOST_GAUGES), ...(views.some((view) => view.residence) ? [residence] : [])];
  }
  if (kind === 'place' && 'power' in properties) return [power];
  const fitting = fieldsOf(schema).filter(fitsACell);
  // A second list would leave neither of them room.
  const [, ...spare] = fitting.filter(([, { type }]) => type === 'array');
  const facts = fitting.filter((field) => !spare.includes(field)).slice(0, MOST_FACTS);
  return facts.map(([name, field], index) => factColumn(name, field, index > 1));
}
