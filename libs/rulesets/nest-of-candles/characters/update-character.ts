import {
  asPatch,
  defineCommand,
  field,
  IdResult,
  optional,
  Refusal,
  withFields,
} from '@leyline/kernel/public';
import { setSpellLevels, takeDictation } from '../arcanist/spell-levels.js';
import { setDamage } from '../effects/damage.js';
import { effects } from '../effects/effects.js';
import { Character, inPlay, levelIn, type Sheet } from '../sheet/character.js';
import { ownScore, shiftOf } from '../sheet/scores.js';
import { eachAbility, type Abilities } from '../terms/abilities.js';
import { CharacterUpdated } from './events.js';
import { characterLevel, checkSheet, SheetDetails, writeDetails } from './sheet-details.js';

class UpdateCharacter extends asPatch(
  withFields(SheetDetails, {
    character: field.ref(Character),
    reason: field.prose,
    name: optional(field.name),
    level: optional(characterLevel, 'A character of one class changes level in it'),
  }),
) {}

function atLevel(character: Character, level: number): Partial<Sheet> {
  const only = Object.keys(character.classes).find((name) => levelIn(character, name) === character.level);
  return only === undefined ? { level } : { level, classes: { [only]: level } };
}

/** A form sends back the scores that it was shown. Those must not undo the lifting of a drain. */
function corrected(given: Partial<Abilities>, shown: Character, present: Character): Abilities {
  return eachAbility((ability) => {
    const { [ability]: wanted = ownScore(shown, ability) } = given;
    return wanted === ownScore(shown, ability)
      ? present.abilities[ability] + shiftOf(present, ability)
      : wanted;
  });
}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. A higher level counts as one gained.',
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
    const { character: id, reason, level, damage } = command;
    const found = inPlay(id, world);
    if (found instanceof Refusal) return found;
    if (level !== undefined && level > found.level) effects.endOn(id, 'level-gained', world);
    const before = world.get(Character, id);
    const abilities = command.abilities && corrected(command.abilities, found, before);
    const details = writeDetails(command, world);
    if (details instanceof Refusal) return details;
    const changes = {
      ...(level !== undefined && atLevel(before, level)),
      ...(abilities && { abilities }),
      ...details,
    };
    const refusal = checkSheet({ ...before, ...changes }, before, world);
    if (refusal) return refusal;

    takeDictation(world.record(Character, id, CharacterUpdated({ ...changes, reason })), world);
    // Nor must the spell levels that a form sends back undo what a new level brings.
    const spellLevels = command.spellLevels === found.spellLevels ? undefined : command.spellLevels;
    setSpellLevels(id, { spellLevels, reservedLevels: command.reservedLevels }, 'judge', world);
    if (damage !== undefined && damage !== found.damage)
      setDamage(id, damage, { cause: 'judge', reason }, world);
    return { id };
  },
});
