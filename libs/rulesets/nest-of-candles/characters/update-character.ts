import { defineCommand, Field, field, IdResult, merged, Optional, Patch, Refusal } from '@leyline/kernel';
import { liftDrain } from '../alignment/drain.js';
import { setSpellLevels, takeDictation } from '../arcanist/spell-levels.js';
import { eachAbility, type Abilities } from './abilities.js';
import { Character, inPlay, levelIn, type Sheet } from './character.js';
import { CharacterUpdated } from './events.js';
import { setDamage } from './health.js';
import { characterLevel, checkSheet, SheetDetails, writeDetails } from './sheet-details.js';

@Patch
class UpdateCharacter extends SheetDetails {
  @Field(field.ref(Character)) character!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.name) name?: string;
  @Optional(characterLevel, 'A character of one class changes level in it') level?: number;
}

function atLevel(character: Character, level: number): Partial<Sheet> {
  const only = Object.keys(character.classes).find((name) => levelIn(character, name) === character.level);
  return only === undefined ? { level } : { level, classes: { [only]: level } };
}

/** A form sends back the scores that it was shown. Those must not undo the lifting of a drain. */
function corrected(given: Partial<Abilities>, shown: Abilities, present: Abilities): Abilities {
  const wanted = merged(present, given);
  return eachAbility((ability) =>
    given[ability] === Math.max(0, shown[ability]) ? present[ability] : wanted[ability],
  );
}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. A higher level counts as one gained.',
  role: 'judge',
  body: UpdateCharacter,
  result: IdResult,
  decide(command, world) {
    const { character: id, reason, name, level } = command;
    const found = inPlay(id, world);
    if (found instanceof Refusal) return found;
    const before = level !== undefined && level > found.level ? liftDrain(found, world) : found;
    const abilities = command.abilities && corrected(command.abilities, found.abilities, before.abilities);
    const details = writeDetails(command, world);
    if (details instanceof Refusal) return details;
    const changes = {
      ...(name && { name }),
      ...(level !== undefined && atLevel(before, level)),
      ...(abilities && { abilities }),
      ...details,
    };
    const refusal = checkSheet({ ...before, ...changes }, before.feats, world);
    if (refusal) return refusal;

    takeDictation(world.record(Character, id, CharacterUpdated({ ...changes, reason })), world);
    // Nor must the spell levels that a form sends back undo what a new level brings.
    const spellLevels = command.spellLevels === found.spellLevels ? undefined : command.spellLevels;
    setSpellLevels(id, { spellLevels, reservedLevels: command.reservedLevels }, 'judge', world);
    setDamage(id, command.damage ?? before.damage, { cause: 'judge', reason }, world);
    return { id };
  },
});
