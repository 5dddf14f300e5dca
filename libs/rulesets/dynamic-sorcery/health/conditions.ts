import {
  abandonActivity,
  defineEvent,
  earliest,
  on,
  refuse,
  ROUND,
  type Refusal,
  type Scene,
  type Timer,
} from '@leyline/kernel';
import { Character, Condition, CONDITIONS, has, type ConditionName } from '../characters/character.js';
import { forgetAll, saveToRetain } from '../memory/forgetting.js';

const WORDS: Record<ConditionName, readonly [began: string, ended: string]> = {
  dead: ['died', 'lived again'],
  'needs-treatment': ['was struck down, past waking without treatment', 'needed treatment no longer'],
  unconscious: ['fell unconscious', 'had the health to wake'],
  'knocked-out': ['was knocked out', 'came round'],
  stunned: ['was stunned', 'was stunned no longer'],
  shaken: ['was shaken', 'was steady again'],
  addled: ['lost some Intelligence', 'regained the lost Intelligence'],
};

/** Those that bar every act, each with the way out. */
const DISABLING: Partial<Record<ConditionName, readonly [code: string, detail: string]>> = {
  dead: ['dead', 'is dead. The Judge can restore hit points.'],
  'needs-treatment': ['unconscious', 'is unconscious until someone sends TreatInjury.'],
  unconscious: ['unconscious', 'is unconscious until health is back to 0. Let time pass.'],
  'knocked-out': ['unconscious', 'is knocked out for up to an hour. Let time pass.'],
  stunned: ['stunned', 'is stunned for up to 4 rounds. Let time pass.'],
};

const SENSELESS: readonly ConditionName[] = ['dead', 'needs-treatment', 'unconscious', 'knocked-out'];

const ConditionBegan = defineEvent(
  'ConditionBegan',
  'A condition took hold, in place of any of its kind.',
  Condition.properties,
  {
    shownTo: { owner: ['condition', 'until', 'points'] },
    tell: ({ condition, until }, words) =>
      `${words.subject} ${WORDS[condition][0]}${until === null ? '' : `, until ${words.date(until)}`}.`,
  },
);

const ConditionEnded = defineEvent(
  'ConditionEnded',
  'A condition is over.',
  { condition: Condition.properties.condition },
  {
    shownTo: { owner: ['condition'] },
    tell: ({ condition }, { subject }) => `${subject} ${WORDS[condition][1]}.`,
    tally: () => ({ conditionsEnded: 1 }),
  },
);

const without = ({ conditions }: Character, name: ConditionName) =>
  conditions.filter(({ condition }) => condition !== name);

export const conditionReducers = [
  on(ConditionBegan, (character: Character, { condition, until, points }) => ({
    ...character,
    conditions: [
      ...without(character, condition),
      { condition, until, ...(points !== undefined && { points }) },
    ],
  })),
  on(ConditionEnded, (character: Character, { condition }) => ({
    ...character,
    conditions: without(character, condition),
  })),
];

export function isSenseless(character: Character): boolean {
  return SENSELESS.some((condition) => has(character, condition));
}

export function checkAble(character: Character): Refusal | undefined {
  const { name, hitPoints } = character;
  const [gravest] = CONDITIONS.flatMap((each) =>
    has(character, each) && DISABLING[each] ? [DISABLING[each]] : [],
  );
  if (gravest) return refuse(gravest[0], `${name} ${gravest[1]}`);
  return hitPoints > 0
    ? undefined
    : refuse('disabled', `${name} has no hit points left. The Judge can restore some.`);
}

/** A condition never cuts short one of its own kind. */
export function beginCondition(id: string, begun: Condition, world: Scene): void {
  const before = world.get(Character, id);
  const earlier = before.conditions.find(({ condition }) => condition === begun.condition);
  const until = begun.until === null ? null : Math.max(begun.until, earlier?.until ?? 0);
  const after = world.record(Character, id, ConditionBegan({ ...begun, until }));
  if (DISABLING[begun.condition]) abandonActivity(id, world);
  if (begun.condition === 'dead') forgetAll(after, 'death', world);
  else if (isSenseless(after) && !isSenseless(before)) saveToRetain(after, world);
}

export function stun(id: string, world: Scene): void {
  beginCondition(
    id,
    { condition: 'stunned', until: world.now + world.roll(Character, id, 'stun', 4) * ROUND },
    world,
  );
}

export function endConditions(id: string, names: readonly ConditionName[], world: Scene): void {
  for (const condition of names) {
    if (has(world.get(Character, id), condition)) world.record(Character, id, ConditionEnded({ condition }));
  }
}

export const conditionTimer: Timer<Character> = {
  kind: 'condition',
  due: ({ conditions }) => earliest(conditions.map(({ until }) => until)),
  fire({ id, conditions }, world) {
    const over = conditions.filter(({ until }) => until !== null && until <= world.now);
    endConditions(
      id,
      over.map(({ condition }) => condition),
      world,
    );
  },
};
