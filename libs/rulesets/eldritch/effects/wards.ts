import type { Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { endCondition } from '../conditions/afflict.js';
import { ConditionChanged } from '../conditions/events.js';
import { countAt, rollAmount } from '../spells/descriptions/index.js';
import { changeIn } from './casting.js';
import { DeathDefied } from './events.js';

/** Spends temporary hit points on a blow, and says how much of it they took. */
export function absorb(id: string, damage: number, world: Scene): number {
  let absorbed = 0;
  for (const held of world.get(Character, id).conditions ?? []) {
    const { temporaryHitPoints = 0 } = held;
    const taken = Math.min(temporaryHitPoints, damage - absorbed);
    if (taken === 0) continue;
    absorbed += taken;
    const condition = { ...held, temporaryHitPoints: temporaryHitPoints - taken };
    if (taken === temporaryHitPoints) endCondition(id, held, { ending: 'broken', reason: 'harmed' }, world);
    else world.record(Character, id, ConditionChanged({ condition, change: 'absorbed' }));
  }
  return absorbed;
}

/** The hit points with which a felled character rises, if a spell lets it. */
export function defyDeath(id: string, world: Scene): number | undefined {
  const { conditions = [] } = world.get(Character, id);
  const { level } = conditions.find(({ kind }) => kind === 'death-defying') ?? {};
  if (level === undefined || conditions.some(({ kind }) => kind === 'dead')) return undefined;
  const { dice, bonus, hitPoints } = changeIn('necromantic-invulnerability', 'defy-death', world);
  const roll = (sides: number) => world.roll(Character, id, 'mortalWound', sides);
  const rolls = dice.map(
    (die, index) => rollAmount(die, level, roll) + (index === 0 ? countAt(bonus, level) : 0),
  );
  world.record(Character, id, DeathDefied({ rolls, hitPoints, cause: 'spell' }));
  return hitPoints;
}
