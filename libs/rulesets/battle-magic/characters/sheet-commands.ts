import {
  asPatch,
  clearable,
  defineCommand,
  field,
  fieldForEach,
  hinted,
  IdResult,
  NEW_ID,
  optional,
  patched,
  rare,
  Refusal,
  withFields,
  type FieldType,
} from '@leyline/kernel/public';
import { shiftOf } from '@leyline/mechanics';
import { ABILITIES, eachAbility, type Abilities } from '../abilities.js';
import { abilitiesOf, influencesOn } from '../effects/effects.js';
import { recoverCon } from '../endurance/constitution.js';
import { dieOfWounds } from '../endurance/wounds.js';
import { Character, inPlay, MISSILE_TYPES, MOST_HIT_POINTS, SHEET_FIELDS } from '../sheet/character.js';
import { CharacterCreated, CharacterUpdated, sheetParts } from '../sheet/events.js';

const level = field.integer(1, 40);

function scoresBetween(lowest: number, highest: number): FieldType<Partial<Abilities>> {
  class Scores extends withFields(fieldForEach(ABILITIES, optional(field.integer(lowest, highest)))) {}
  return field.nested(Scores);
}

class SheetDetails extends withFields({
  saveVsMagic: hinted(optional(field.integer(1, 21), 'The least d20 that saves. The house default is 15'), {
    title: 'Save vs. magic',
  }),
  hitPoints: clearable(field.integer(1, MOST_HIT_POINTS), 'When unhurt. Damage that reaches it kills'),
  missile: optional(field.word(MISSILE_TYPES), 'What Eldritch Missiles throws. By default, a fireball'),
  spells: SHEET_FIELDS.spells,
  corruptionModifier: rare(SHEET_FIELDS.corruptionModifier),
}) {}

class CreateCharacter extends withFields(SheetDetails, {
  id: NEW_ID,
  name: field.name,
  level,
  abilities: optional(scoresBetween(3, 18), 'Each is 10 by default'),
}) {}

export const createCharacter = defineCommand({
  name: 'CreateCharacter',
  summary: 'Brings a cleric or magic-user into play.',
  presentation: {
    title: 'New character',
    topic: 'Characters',
    keywords: 'create add npc player',
    headlines: [['The character enters play', 'good']],
  },
  role: 'judge',
  body: CreateCharacter,
  result: IdResult,
  decide(command, world) {
    const id = world.newId(Character, command);
    if (id instanceof Refusal) return id;
    const created = CharacterCreated({
      name: command.name,
      level: command.level,
      saveVsMagic: 15,
      hitPoints: null,
      missile: 'fireball',
      spells: [],
      corruptionModifier: 0,
      ...sheetParts(command),
      scores: eachAbility((ability) => command.abilities?.[ability] ?? 10),
    });
    world.record(Character, id, created);
    return { id };
  },
});

class UpdateCharacter extends asPatch(
  withFields(SheetDetails, {
    character: field.ref(Character),
    reason: field.prose,
    name: optional(field.name),
    level: optional(level),
    abilities: optional(scoresBetween(0, 30), 'The present scores, after corruption, spells and spent CON'),
  }),
) {}

/** The underlying scores that would show as those `given`. */
function scoresShowing(given: Partial<Abilities>, character: Character): Abilities {
  const present = abilitiesOf(character);
  const wanted = patched(present, given);
  return eachAbility((ability) => {
    const score = wanted[ability];
    if (score === present[ability]) return character.scores[ability];
    return score - shiftOf(influencesOn(character), ability);
  });
}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. Raising CON gives back spent points first.',
  presentation: {
    title: 'Edit sheet',
    topic: 'Characters',
    keywords: 'update change correct level up abilities scores rename',
    use: 'often',
    headlines: [['The sheet is changed', 'plain']],
  },
  role: 'judge',
  body: UpdateCharacter,
  result: IdResult,
  decide(command, world) {
    const before = inPlay(command.character, world);
    if (before instanceof Refusal) return before;
    const { id } = before;
    const { abilities, reason } = command;
    const raise = (abilities?.con ?? 0) - abilitiesOf(before).con;
    if (raise > 0 && before.conSpent > 0) recoverCon(before, raise, 'judge', world);
    const scores = abilities && { scores: scoresShowing(abilities, world.get(Character, id)) };
    dieOfWounds(
      world.record(Character, id, CharacterUpdated({ ...sheetParts(command), ...scores, reason })),
      world,
    );
    return { id };
  },
});
