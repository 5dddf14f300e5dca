import { valueAt, type AnyView, type CollectionDescription } from '@leyline/client';
import type { ReactNode } from 'react';
import { fieldAt } from '../schema/paths.js';
import { hueOf, isGaugeAt, readingAt } from '../sheets/gauges.js';
import { Meter } from '../sheets/meter.js';
import { Value } from '../sheets/value.js';

export interface Column {
  readonly path: string;
  readonly title: string;
  readonly cell: (view: AnyView) => ReactNode;
}

function columnAt(collection: CollectionDescription, path: string): Column {
  const { gauges, meters } = collection;
  const { title, schema } = fieldAt(collection.schema, path);
  const gauge = gauges.findIndex((name) => isGaugeAt(path, name));
  const isMeter = gauge >= 0 || meters.some(({ field }) => field === path);
  const cell = (view: AnyView) => {
    const reading = isMeter && readingAt(collection, view, path);
    if (reading) return <Meter reading={reading} hue={hueOf(gauge < 0 ? gauges.length : gauge)} />;
    const value = valueAt(view, path);
    return (
      value !== undefined && (
        <span className="clamped">
          <Value schema={schema} value={value} />
        </span>
      )
    );
  };
  return { path, title, cell };
}

/** The columns after the name: those that the ruleset declares, unless no row has anything in them. */
export function columnsOf(collection: CollectionDescription, views: readonly AnyView[]): Column[] {
  return collection.columns
    .filter((path) => views.some((view) => (valueAt(view, path) ?? null) !== null))
    .map((path) => columnAt(collection, path));
}
