import { abandonActivity, defineEvent, earliest, on, type Scene, type Timer } from '@leyline/kernel';
import { Character, Condition, isSenseless } from '../characters/character.js';
import { disturb } from '../effects/phases.js';

type Name = Condition['condition'];

const WORDS: Record<Name, readonly [began: string, ended: string]> = {
  comatose: ['fell into a coma', 'woke from the coma'],
  unconscious: ['passed out', 'came round'],
  resting: ['had to rest', 'had rested enough'],
  duelling: ['was taken up by a duel of spells', 'was free of the duel'],
};

const ConditionBegan = defineEvent(
  'ConditionBegan',
  'The character can work no magic for a time.',
  Condition.properties,
  {
    shownTo: { owner: ['condition', 'until'] },
    tell: ({ condition, until }, words) =>
      `${words.subject} ${WORDS[condition][0]}, until ${words.date(until)}.`,
  },
);

const ConditionEnded = defineEvent(
  'ConditionEnded',
  'A condition is over.',
  { condition: Condition.properties.condition },
  {
    shownTo: { owner: ['condition'] },
    tell: ({ condition }, { subject }) => `${subject} ${WORDS[condition][1]}.`,
    tally: ({ condition }) => (condition === 'comatose' ? { comasEnded: 1 } : undefined),
  },
);

const without = ({ conditions }: Character, name: Name) =>
  conditions.filter(({ condition }) => condition !== name);

export const conditionReducers = [
  on(ConditionBegan, (character: Character, { condition, until }) => ({
    ...character,
    conditions: [...without(character, condition), { condition, until }],
  })),
  on(ConditionEnded, (character: Character, { condition }) => ({
    ...character,
    conditions: without(character, condition),
  })),
];

/** A condition never cuts short one of its own kind. */
export function beginCondition(id: string, condition: Name, until: number, world: Scene): void {
  const earlier = world.get(Character, id).conditions.find((each) => each.condition === condition);
  world.record(Character, id, ConditionBegan({ condition, until: Math.max(until, earlier?.until ?? 0) }));
  if (!isSenseless({ condition })) return;
  abandonActivity(id, world);
  disturb(id, 'senseless', world);
}

export function endConditions(id: string, conditions: readonly Condition[], world: Scene): void {
  for (const { condition } of conditions) world.record(Character, id, ConditionEnded({ condition }));
}

export const conditionTimer: Timer<Character> = {
  kind: 'condition',
  due: ({ conditions }) => earliest(conditions.map(({ until }) => until)),
  fire: ({ id, conditions }, world) =>
    endConditions(
      id,
      conditions.filter(({ until }) => until <= world.now),
      world,
    ),
};
