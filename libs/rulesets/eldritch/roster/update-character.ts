import {
  asPatch,
  defineCommand,
  field,
  invalidField,
  optional,
  rare,
  Refusal,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { changeStigma } from '../ceremony/stigma.js';
import { Character, CHARACTER_KINDS, CLEARABLE, inPlay, MOST_CORRUPTION } from '../characters/character.js';
import { CharacterUpdated } from '../characters/events.js';
import { correctedScores } from '../conditions/scores.js';
import { changeCorruption, Taint, taintOf } from '../corruption/corruption.js';
import { correctedStage } from '../corruption/stages.js';
import { setHitPoints, statedHitPoints } from '../health/hit-points.js';
import { ALIGNMENTS } from '../words/creatures.js';
import { MISHAP_ROLLS } from '../words/rolls.js';
import { characterLevel, SheetDetails } from './sheet-details.js';
import { checkDetails, writeDetails } from './write-details.js';

class UpdateCharacter extends asPatch(
  withFields(SheetDetails, {
    character: field.ref(Character),
    reason: field.prose,
    name: optional(field.name),
    kind: optional(field.word(CHARACTER_KINDS)),
    level: optional(characterLevel),
    alignment: optional(field.word(ALIGNMENTS)),
    alignmentForced: rare(
      optional(field.flag, 'Magic forces that alignment, so Atonement undoes it at once'),
    ),
    corruptionStage: rare(
      optional(field.integer(0, MOST_CORRUPTION), 'The stages reached; those above it can be reached again'),
    ),
  }),
) {}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. Corruption then takes its due.',
  presentation: {
    title: 'Edit sheet',
    topic: 'Characters',
    keywords: 'update change correct level up abilities scores rename',
    use: 'often',
    headlines: [['The sheet is changed', 'plain']],
  },
  role: 'judge',
  body: UpdateCharacter,
  rolls: MISHAP_ROLLS,
  result: Type.Object({ id: Type.String(), ...Taint.properties }),
  decide(command, world) {
    const before = checkDetails(command, world) ?? inPlay(command.character, world);
    if (before instanceof Refusal) return before;
    if (command.alignmentForced && !command.alignment)
      return invalidField('alignment', 'is required with a forced alignment');
    const health = statedHitPoints(command, before);
    if (health instanceof Refusal) return health;
    const { id } = before;
    const {
      reason,
      name,
      kind,
      level,
      alignment,
      corruption = before.corruption,
      stigma = before.stigma,
    } = command;
    // Present hit points mean nothing without a maximum, and go with it.
    const cleared = CLEARABLE.filter(
      (part) => command[part === 'hitPoints' ? 'maxHitPoints' : part] === null,
    );
    const scores = command.abilities && correctedScores(before, command.abilities);
    const wisdom = (scores ?? before).abilities.wis;
    // An atonement at a level that was never reached waits for one level more, not for all of them.
    const isOverstated = level !== undefined && level < before.level && level < (before.atonedAtLevel ?? 0);
    world.record(
      Character,
      id,
      CharacterUpdated({
        ...(name && { name }),
        ...(kind && { kind }),
        ...(level !== undefined && { level }),
        ...(alignment && { alignment }),
        ...(command.alignmentForced && { alignmentForced: true }),
        ...writeDetails(command, before, world),
        ...scores,
        ...(isOverstated && { atonedAtLevel: level }),
        ...(health && health.maxHitPoints !== before.maxHitPoints && { maxHitPoints: health.maxHitPoints }),
        ...(cleared.length > 0 && { cleared }),
        ...correctedStage(before, { corruption, wisdom, stated: command.corruptionStage }),
        reason,
      }),
    );

    if (health) setHitPoints(id, health.hitPoints, { cause: 'judge', reason }, world);
    changeStigma(id, stigma - before.stigma, { cause: 'judge', reason }, world);
    const correction = { cause: 'judge', reason, corrected: true } as const;
    const after = changeCorruption(id, corruption - before.corruption, correction, world);
    return { id, ...taintOf(after) };
  },
});
