import type { Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import {
  changesOf,
  rollPeriod,
  type CastingReport,
  type Change,
  type Period,
} from '../spells/descriptions/index.js';
import { Spell } from '../spells/spell.js';
import type { AimedPlan } from '../spells/working.js';

/** A spell as it takes effect. */
export interface Casting {
  readonly plan: AimedPlan;
  readonly spell: Spell;
  readonly report: CastingReport;
  readonly world: Scene;
}

export type ChangeOf<Kind extends Change['kind']> = Extract<Change, { kind: Kind }>;

/** What a spell does later is read from its description then, and so is not kept on the sheet. */
export function changeIn<Kind extends Change['kind']>(
  spell: string,
  kind: Kind,
  world: Scene,
): ChangeOf<Kind> {
  const isWanted = (change: Change): change is ChangeOf<Kind> => change.kind === kind;
  const change = changesOf({ spell: world.get(Spell, spell) }).find(isWanted);
  if (!change) throw new Error(`${spell} has no change of the kind ${kind}.`);
  return change;
}

export function causeOf({ spell }: Casting) {
  return { cause: 'spell', spell: spell.id } as const;
}

/** The character's next event records any dice. */
export function secondsOf(period: Period, level: number, id: string, world: Scene): number {
  const roll = (sides: number) => world.roll(Character, id, 'effect', sides);
  return rollPeriod(period, level, world.rules.calendar, roll).seconds;
}

/** The `duration` of a condition that lasts as long as the spell; none, if the spell states no end. */
export function whileItLasts({ report }: Casting): { duration?: number } {
  const duration = report.duration?.seconds;
  return duration ? { duration } : {};
}
