import { abandonActivity, interruptActivityOf, takesTime, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';

/** What a blow breaks off, besides a spell. Weeks of study outlast one. */
const FRAGILE = ['AttuneToPlace', 'PurifyStigma', 'Rest'];

/** Every way of working a spell states what an interruption costs, and nothing else does. */
function worksSpell(name: string, world: RuleContext): boolean {
  const command = world.rules.ruleset.commands.get(name);
  return command !== undefined && takesTime(command) && command.interrupt !== undefined;
}

/** A lead's act is interrupted, and an assistant only drops out. */
export function breakOff(id: string, reason: string, world: RuleContext): void {
  const { activity } = world.get(Character, id);
  if (activity?.lead === id) interruptActivityOf(id, world, reason);
  else if (activity) abandonActivity(id, world);
}

function disrupt(id: string, reason: string, also: readonly string[], world: RuleContext): void {
  const { activity } = world.get(Character, id);
  if (activity && (also.includes(activity.command) || worksSpell(activity.command, world)))
    breakOff(id, reason, world);
}

export function disruptByBlow(id: string, world: RuleContext): void {
  disrupt(id, 'Its lead was hurt', FRAGILE, world);
}

export function disruptByFailedSave(id: string, world: RuleContext): void {
  disrupt(id, 'Its lead failed a save', [], world);
}
