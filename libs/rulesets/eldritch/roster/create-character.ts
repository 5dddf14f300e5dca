import { defineCommand, field, IdResult, NEW_ID, Refusal, withFields } from '@leyline/kernel/public';
import { changeStigma } from '../ceremony/stigma.js';
import { AVERAGE_ABILITIES } from '../characters/abilities.js';
import { Character, CHARACTER_KINDS, type Sheet } from '../characters/character.js';
import { CharacterCreated } from '../characters/events.js';
import { changeCorruption } from '../corruption/corruption.js';
import { stageAt } from '../corruption/stages.js';
import { setHitPoints, statedHitPoints } from '../health/hit-points.js';
import { reviewMadness } from '../madness/forecast.js';
import { ALIGNMENTS } from '../words/creatures.js';
import { MADNESS_ROLLS } from '../words/rolls.js';
import { characterLevel, SheetDetails } from './sheet-details.js';
import { checkDetails, writeDetails } from './write-details.js';

class CreateCharacter extends withFields(SheetDetails, {
  id: NEW_ID,
  name: field.name,
  kind: field.word(CHARACTER_KINDS),
  level: characterLevel,
  alignment: field.word(ALIGNMENTS),
}) {}

export const createCharacter = defineCommand({
  name: 'CreateCharacter',
  summary: 'Brings a character into play as the sheet stands: nothing on it has consequences still to come.',
  presentation: {
    title: 'New character',
    topic: 'Characters',
    keywords: 'create add npc player',
    headlines: [['The character enters play', 'good']],
  },
  role: 'judge',
  body: CreateCharacter,
  rolls: MADNESS_ROLLS,
  result: IdResult,
  decide(command, world) {
    const id = checkDetails(command, world) ?? world.newId(Character, command);
    if (id instanceof Refusal) return id;
    const health = statedHitPoints(command, {});
    if (health instanceof Refusal) return health;
    const { name, kind, level, alignment, corruption = 0, stigma = 0 } = command;
    const sheet: Sheet = {
      name,
      kind,
      level,
      alignment,
      abilities: AVERAGE_ABILITIES,
      traditions: [],
      implements: {},
      repertoire: [],
      codices: [],
      proficiencies: {},
      weaknesses: {},
      weaknessInLieu: false,
      ...writeDetails(command, { abilities: AVERAGE_ABILITIES }, world),
      ...(health && { maxHitPoints: health.maxHitPoints }),
    };
    const corruptionStage = stageAt(corruption, sheet.abilities.wis);
    reviewMadness(
      undefined,
      world.record(Character, id, CharacterCreated({ ...sheet, corruptionStage })),
      world,
    );
    if (health) setHitPoints(id, health.hitPoints, { cause: 'creation' }, world);
    changeCorruption(id, corruption, { cause: 'creation' }, world);
    changeStigma(id, stigma, { cause: 'creation' }, world);
    return { id };
  },
});
