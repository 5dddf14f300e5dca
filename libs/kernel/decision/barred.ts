import { abandonActivity, interruptActivityOf } from '../activity/activity.js';
import { checkAbleTo } from '../activity/gate.js';
import { AnyCharacter, type Participant } from '../activity/participation.js';
import { stateIn } from '../model/model.js';
import type { RecordingContext } from './recording-context.js';

function isBarredAtWork({ id, activity }: Participant, world: RecordingContext): boolean {
  const command = activity && world.rules.ruleset.commands.get(activity.command);
  return !!command && checkAbleTo(id, command, world, true) !== undefined;
}

function firstBarred(world: RecordingContext): Participant | undefined {
  for (const entry of world.states.changed.values()) {
    const character = stateIn(AnyCharacter, entry);
    if (character && isBarredAtWork(character, world)) return character;
  }
  return undefined;
}

/** Ends a decision. A lead who can no longer go on is interrupted, and a helper drops out. */
export function interruptTheBarred(world: RecordingContext): void {
  for (let barred = firstBarred(world); barred; barred = firstBarred(world)) {
    if (barred.activity?.lead === barred.id) interruptActivityOf(barred.id, world);
    else abandonActivity(barred.id, world);
  }
}
