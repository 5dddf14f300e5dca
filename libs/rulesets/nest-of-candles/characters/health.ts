import {
  abandonActivity,
  clamp,
  counted,
  defineCommand,
  defineEvent,
  Field,
  field,
  on,
  oneOf,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { ABILITIES, scoreOf } from './abilities.js';
import { Character, inPlay } from './character.js';

export const MOST_HIT_POINTS = 100_000;
export const DEAD_AT = -10;

export const CONDITIONS = ['standing', 'disabled', 'helpless', 'dying', 'stable', 'dead'] as const;
type Condition = (typeof CONDITIONS)[number];

export const Health = Type.Object({ hitPoints: Type.Integer(), condition: oneOf(CONDITIONS) });

export function fullHitPoints({ aspect, maxHitPoints }: Character): number {
  return aspect?.hitPoints ?? maxHitPoints;
}

export function hitPointsOf(character: Character): number {
  return fullHitPoints(character) - character.damage;
}

export function conditionOf(character: Character): Condition {
  const hitPoints = hitPointsOf(character);
  if (hitPoints <= DEAD_AT) return 'dead';
  if (hitPoints < 0) return character.stable ? 'stable' : 'dying';
  if (ABILITIES.some((ability) => scoreOf(character, ability) === 0)) return 'helpless';
  return hitPoints > 0 ? 'standing' : 'disabled';
}

export function healthOf(character: Character): Static<typeof Health> {
  return { hitPoints: hitPointsOf(character), condition: conditionOf(character) };
}

export function checkConscious(character: Character): Refusal | undefined {
  const { name } = character;
  const condition = conditionOf(character);
  if (condition === 'standing' || condition === 'disabled') return undefined;
  return refuse(
    'helpless',
    `${name} is ${condition}, and can act only with 0 hit points or more and no score at 0.`,
  );
}

/** A character who is in play and awake. */
export function able(id: string, world: Scene): Character | Refusal {
  const character = inPlay(id, world);
  return character instanceof Refusal ? character : (checkConscious(character) ?? character);
}

const CAUSES = ['creation', 'judge', 'dying', 'aspect', 'constitution'] as const;

const DamageChanged = defineEvent(
  'DamageChanged',
  'The character was hurt or healed. Healing stops a character from dying; a new wound starts it again.',
  {
    change: Type.Integer(),
    total: Type.Integer(),
    cause: oneOf(CAUSES),
    reason: Type.Optional(Type.String()),
  },
  {
    shownTo: { owner: ['change', 'total', 'cause', 'dice'] },
    tell: ({ change, total, cause, reason }, { subject }) =>
      `${subject} ${change > 0 ? 'took' : 'shed'} ${counted(Math.abs(change), 'point')} of damage (${reason ?? cause}), for a total of ${total}.`,
  },
);

export const healthReducers = [
  on(DamageChanged, (character: Character, { change, total, cause }) => ({
    ...character,
    damage: total,
    stable: cause === 'aspect' ? character.stable : change < 0,
  })),
];

interface Why {
  readonly cause: (typeof CAUSES)[number];
  readonly reason?: string;
}

function recordDamage(id: string, total: number, why: Why, world: Scene): void {
  const change = total - world.get(Character, id).damage;
  if (change !== 0) world.record(Character, id, DamageChanged({ change, total, ...why }));
}

export function setDamage(id: string, total: number, why: Why, world: Scene): Character {
  recordDamage(id, total, why, world);
  return succumb(id, world);
}

/** Follows any loss. No Constitution is death, kept as hit points so that it outlasts its cause. */
export function succumb(id: string, world: Scene): Character {
  const character = world.get(Character, id);
  if (scoreOf(character, 'con') === 0 && conditionOf(character) !== 'dead') {
    recordDamage(id, fullHitPoints(character) - DEAD_AT, { cause: 'constitution' }, world);
  }
  if (checkConscious(character)) abandonActivity(id, world);
  return world.get(Character, id);
}

class AdjustDamage {
  @Field(field.ref(Character)) character!: string;
  @Field(field.whole(-MOST_HIT_POINTS, MOST_HIT_POINTS), 'Below 0 to heal') points!: number;
  @Field(field.prose) reason!: string;
}

export const adjustDamage = defineCommand({
  name: 'AdjustDamage',
  summary: 'Hurts or heals a character. One who falls below 0 hit points drops whatever it was doing.',
  role: 'judge',
  body: AdjustDamage,
  result: Health,
  decide({ character: id, points, reason }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const total = clamp(character.damage + points, 0, MOST_HIT_POINTS - DEAD_AT);
    return healthOf(setDamage(id, total, { cause: 'judge', reason }, world));
  },
});
