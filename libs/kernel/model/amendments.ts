import { kind, streamOf, type Entity } from '../kind.js';
import { periodsOf, type CalendarNames } from '../time/calendar.js';
import type { WorldSettings } from './settings.js';

/** How a world's rules differ from those with which it was created. A stream of their own lets them be undone. */
export interface Amendments extends Entity {
  /** All of them, as they now stand. */
  readonly options: WorldSettings['options'];
  /** Null for one that is the ruleset's own again. */
  readonly tables: Readonly<Record<string, WorldSettings['tables'][string] | null>>;
  /** All of them, once any has changed. */
  readonly calendar?: CalendarNames;
}

export const Amendments = kind<Amendments>('rules');
export const AMENDMENTS_ID = 'world';
export const RULES_STREAM = streamOf(Amendments, AMENDMENTS_ID);

export function amendedSettings(settings: WorldSettings, amendments: Amendments): WorldSettings {
  const { options, tables, calendar: names } = amendments;
  const replaced = Object.entries({ ...settings.tables, ...tables }).flatMap(([id, rows]) =>
    rows ? [[id, rows] as const] : [],
  );
  const calendar = names ? { ...periodsOf(settings.calendar), ...names } : settings.calendar;
  return { ...settings, calendar, options, tables: Object.fromEntries(replaced) };
}
