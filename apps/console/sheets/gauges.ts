import type { AnyView } from '@leyline/client';
import { numberAt } from '../schema/json.js';
import { capitalized, counted, figure } from '../schema/words.js';

export interface Reading {
  readonly value: number;
  /** The number at which something happens, or that it cannot pass. */
  readonly limit?: number;
  readonly note?: string;
}

/** A stage of eldritch corruption comes at each multiple of Wisdom that the character has not reached before. */
function towardsStage(view: AnyView, value: number): Reading | undefined {
  const [stage, wisdom] = [numberAt(view, 'corruptionStage'), numberAt(view, 'abilities', 'wis')];
  if (stage === undefined || wisdom === undefined) return undefined;
  const limit = (stage + 1) * wisdom;
  return { value, limit, note: `${counted(limit - value, 'point')} to stage ${stage + 1}` };
}

function towardsThreshold(view: AnyView, gauge: string, value: number): Reading | undefined {
  const limit = numberAt(view, `${gauge}Threshold`);
  if (limit === undefined) return undefined;
  return {
    value,
    limit,
    note: value < limit ? `${figure(limit - value)} more to the threshold` : 'At the threshold',
  };
}

/** Undefined if the sheet lacks it, or the caller may not read it. A gauge may be an ability score. */
export function readGauge(view: AnyView, gauge: string): Reading | undefined {
  const value = numberAt(view, gauge) ?? numberAt(view, 'abilities', gauge);
  if (value === undefined) return undefined;
  return (
    (gauge === 'corruption' ? towardsStage(view, value) : undefined) ??
    towardsThreshold(view, gauge, value) ?? { value, limit: numberAt(view, `max${capitalized(gauge)}`) }
  );
}

const HUES = 4;

export function hueOf(index: number): string {
  return `hue-${index % HUES}`;
}
