import { after, type Reaction, type RuleContext } from '@leyline/kernel/public';
import type { Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { conditionOf } from '../characters/effect.js';
import { ScoreChanged, type Stage } from '../characters/events.js';
import type { Alignment } from '../words/creatures.js';
import { AlignmentShifted, CorruptionStageReached } from './events.js';
import { gainWeakness, hasRoomForWeakness } from './weaknesses.js';

const LAST_SHIFTING_STAGE = 2;

/** Bounds one decision. Any more stay owed until the next reckoning. */
const MOST_STEPS = 10_000;

export function stageAt(corruption: number, wisdom: number): number {
  return Math.floor(corruption / wisdom);
}

function alignmentAfter(stage: number, alignment: Alignment): Alignment {
  if (alignment === 'lawful') return 'neutral';
  return stage === LAST_SHIFTING_STAGE ? 'chaotic' : alignment;
}

/** Brings about all that a character's corruption has earned. Obsessed lowers Wisdom, and so may earn more. */
export function reckon(character: Character, world: RuleContext): Character {
  for (let step = 0; step < MOST_STEPS; step++) {
    const { corruption, abilities, corruptionStage, weaknessesOwed } = character;
    const stage = stageAt(corruption, abilities.wis);
    if (weaknessesOwed > 0 && hasRoomForWeakness(character)) character = gainWeakness(character, world);
    else if (stage <= corruptionStage) break;
    else if (corruptionStage < LAST_SHIFTING_STAGE) character = reachShiftingStage(character, world);
    else character = reachStage(character, stage, stage - corruptionStage, world);
  }
  return character;
}

function reachShiftingStage(character: Character, world: RuleContext): Character {
  const stage = character.corruptionStage + 1;
  const from = character.alignment;
  const to = alignmentAfter(stage, from);
  if (to === from) return reachStage(character, stage, 0, world);
  if (character.weaknessInLieu && hasRoomForWeakness(character))
    return reachStage(character, stage, 1, world);
  reachStage(character, stage, 0, world);
  return world.record(Character, character.id, AlignmentShifted({ from, to }));
}

function reachStage(character: Character, stage: number, weaknesses: number, world: RuleContext): Character {
  const weaknessesOwed = character.weaknessesOwed + weaknesses;
  return world.record(Character, character.id, CorruptionStageReached({ stage, weaknessesOwed }));
}

/** A lower Wisdom may reach a stage, unless it is only that of a body whose soul is gone. */
export const stageReaction: Reaction<Character> = after(ScoreChanged, ({ after: { id }, data }, world) => {
  const character = world.get(Character, id);
  if (data.ability === 'wis' && !conditionOf(character, 'mindless')) reckon(character, world);
});

/**
 * What is left of the stages reached once the Judge has corrected a sheet: the one that is `stated`, or else none that
 * these figures could not have reached. A weakness that is owed goes with its stage.
 */
export function correctedStage(
  before: Character,
  { corruption, wisdom, stated }: { corruption: number; wisdom: number; stated?: number },
): Partial<Static<typeof Stage>> {
  const { corruptionStage: reached, corruptionShed = 0, weaknessesOwed } = before;
  const isCorrected = corruption < before.corruption || wisdom > before.abilities.wis;
  const reachable = isCorrected ? stageAt(corruption + corruptionShed, wisdom) : reached;
  const corruptionStage = stated ?? Math.min(reached, reachable);
  if (corruptionStage === reached) return {};
  const undone = Math.max(0, reached - Math.max(corruptionStage, LAST_SHIFTING_STAGE));
  return { corruptionStage, weaknessesOwed: Math.max(0, weaknessesOwed - undone) };
}
