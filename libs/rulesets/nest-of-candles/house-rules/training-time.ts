import {
  closedObject,
  DAY,
  defineTable,
  hinted,
  integerBetween,
  invalidField,
  oneOf,
  oneRowEach,
  refuse,
  rowWhere,
  type Refusal,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { TEXT } from '../book.js';
import { checkHas } from '../effects/effects.js';
import { Character, levelIn } from '../sheet/character.js';

const MENTOR_LEAD = 2;
const UNBALANCED_GAP = 2;

export const HELPS = ['buddy', 'mentor'] as const;
export type Help = (typeof HELPS)[number];

export const TRAININGS = [...HELPS, 'unbalanced'] as const;
export type Training = (typeof TRAININGS)[number];

export const TRAINING_DAYS = defineTable({
  id: 'training-days',
  provenance: 'printed',
  source: `${TEXT}, house rules 2 and 3`,
  row: closedObject({ training: oneOf(TRAININGS), days: hinted(integerBetween(0, 1000), { unit: 'days' }) }),
  rows: [
    { training: 'buddy', days: 2 },
    { training: 'mentor', days: 1 },
    { training: 'unbalanced', days: 4 },
  ],
  fault: oneRowEach('training', TRAININGS),
});

export function trainingTime(training: Training, rules: WorldRules): number {
  return rowWhere(rules.table(TRAINING_DAYS), (row) => row.training === training).days * DAY;
}

/** Whether a class would still trail the highest by two levels once it has gained this one. */
export function isUnbalanced(trainee: Character, name: string): boolean {
  return Math.max(0, ...Object.values(trainee.classes)) - (levelIn(trainee, name) + 1) >= UNBALANCED_GAP;
}

interface Asked {
  readonly class: string;
  readonly buddy?: string;
  readonly npcHelp?: Help;
}

/** Helping is no full-time job, so a buddy may be in training too. */
function checkFree(buddy: Character, world: RuleContext): Refusal | undefined {
  const { id, name, act, activity } = buddy;
  const isBusy = act !== null || (activity !== null && activity.command !== 'TrainLevel');
  if (!checkHas(id, ['action', 'town'], world) && !isBusy) return undefined;
  return refuse('no-buddy', `${name} is not in town and free to help. Wait, or name another buddy.`);
}

/** What the buddy is to the trainee. Only the training shows it, so this commits to that. */
export function helpFor(
  trainee: Character,
  { class: name, buddy: id, npcHelp }: Asked,
  world: RuleContext,
): Help | Refusal {
  if (npcHelp !== undefined) {
    if (id !== undefined) return invalidField('npcHelp', 'cannot go with a buddy');
    return npcHelp;
  }
  if (id === undefined || id === trainee.id) {
    return refuse('no-buddy', `${trainee.name} needs another adventurer’s help. Name a buddy.`);
  }
  const buddy = world.get(Character, id);
  const refusal = checkConsent(id, trainee, world, {
    code: 'no-buddy',
    task: 'help',
    hindrance: () => checkFree(buddy, world),
  });
  if (refusal) return refusal;
  world.beginAttempt();
  return levelIn(buddy, name) >= levelIn(trainee, name) + MENTOR_LEAD ? 'mentor' : 'buddy';
}
