import { readMeter, valueAt, type AnyView, type CollectionDescription } from '@leyline/client';
import { fieldAt } from '../schema/paths.js';
import { figure } from '../schema/words.js';

export interface Reading {
  readonly value: number;
  /** The number at which something happens, or that it cannot pass. */
  readonly limit?: number;
  readonly note?: string;
}

/** Undefined if the sheet has no number at the path, or the caller may not read it. */
export function readingAt(
  { meters }: Pick<CollectionDescription, 'meters'>,
  view: AnyView,
  path: string,
): Reading | undefined {
  const value = valueAt(view, path);
  if (typeof value !== 'number') return undefined;
  const meter = meters.find(({ field }) => field === path);
  const { limit, left } = (meter && readMeter(meter, view)) ?? {};
  if (left === undefined || meter?.toward === undefined) return { value, limit };
  return { value, limit, note: left > 0 ? `${figure(left)} more to ${meter.toward}` : 'At the threshold' };
}

/** A gauge is a field of the view, or of a group in it, as an ability score is. */
export function isGaugeAt(path: string, gauge: string): boolean {
  return path.split('.').at(-1) === gauge;
}

export function readGauge(
  collection: CollectionDescription,
  view: AnyView,
  gauge: string,
): Reading | undefined {
  const { columns, watch } = collection;
  const path = gauge in view ? gauge : [...columns, ...watch].find((each) => isGaugeAt(each, gauge));
  return path === undefined ? undefined : readingAt(collection, view, path);
}

export function titleOfGauge({ schema }: CollectionDescription, gauge: string): string {
  return fieldAt(schema, gauge).title;
}

const HUES = 4;

export function hueOf(index: number): string {
  return `hue-${index % HUES}`;
}
