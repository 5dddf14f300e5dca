import { Refusal, refuse, type NewEvent, type RuleContext } from '@leyline/kernel/public';
import { spoken } from '../../phrases.js';
import { AltarDestroyed } from '../events.js';
import { Place } from '../place.js';
import { lastingRank } from '../zones.js';
import { PresenceDispelled } from './events.js';

export const EVIL_SOURCES = ['chaotic-altar', 'dead'] as const;
export const GOOD_SOURCES = ['lawful-altar', 'creatures'] as const;
export const DISPELLABLE = [...EVIL_SOURCES, ...GOOD_SOURCES] as const;
export type Dispellable = (typeof DISPELLABLE)[number];

export const WHICH_SOURCE = 'One casting ends one source. By default, the first of these that the place has';

export function isEvil(source: Dispellable): boolean {
  return EVIL_SOURCES.some((each) => each === source);
}

/** Undefined if the place has no such source at work. */
export function endOf(source: Dispellable, place: Place): NewEvent | undefined {
  if (source === 'dead' || source === 'creatures') {
    return place[source].tookHold ? PresenceDispelled({ presence: source }) : undefined;
  }
  const alignment = source === 'chaotic-altar' ? 'chaotic' : 'lawful';
  const value = place.altars[alignment];
  return value > 0 ? AltarDestroyed({ alignment, value }) : undefined;
}

/** The first of these sources that a spell can end. */
export function sourceToDispel(place: Place, among: readonly Dispellable[]): Dispellable | Refusal {
  const isSupreme = (source: Dispellable) =>
    lastingRank(place, 'core', isEvil(source) ? 'chaos' : 'law') === 'supreme';
  const source = among.find((each) => !isSupreme(each) && endOf(each, place));
  if (source) return source;
  if (among.some(isSupreme)) {
    return refuse(
      'needs-ritual',
      `Only ritual magic ends the power of ${place.name}. The Judge records one by decree.`,
    ).pointingTo('DecreePower');
  }
  return refuse(
    'nothing-to-dispel',
    `${place.name} draws no power from any of: ${among.map(spoken).join(', ')}. The Judge ends other power by decree.`,
  ).pointingTo('DecreePower');
}

/** A source that went while the spell was being worked is left as it is. */
export function dispel(id: string, source: Dispellable, world: RuleContext): void {
  const place = world.get(Place, id);
  const event = endOf(source, place);
  if (event && !(sourceToDispel(place, [source]) instanceof Refusal)) world.record(Place, id, event);
}
