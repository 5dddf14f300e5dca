import {
  defineCommand,
  field,
  IdResult,
  NEW_ID,
  Refusal,
  required,
  withFields,
} from '@leyline/kernel/public';
import { beginSpellbook, setSpellLevels } from '../arcanist/spell-levels.js';
import { setDamage, succumb } from '../effects/damage.js';
import { Character, type Sheet } from '../sheet/character.js';
import { eachAbility } from '../terms/abilities.js';
import { CharacterCreated, LATER_DEFAULTS } from './events.js';
import { characterLevel, checkSheet, SheetDetails, writeDetails } from './sheet-details.js';

const AVERAGE_SCORE = 10;

class CreateCharacter extends withFields(SheetDetails, {
  id: NEW_ID,
  name: field.name,
  level: required(characterLevel, 'Total class levels'),
}) {}

export const createCharacter = defineCommand({
  name: 'CreateCharacter',
  summary: 'Brings a character into play, rested and as the sheet stands.',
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
    const abilities = eachAbility((ability) => command.abilities?.[ability] ?? AVERAGE_SCORE);
    const details = writeDetails(command, world);
    if (details instanceof Refusal) return details;
    const sheet: Sheet = {
      name: command.name,
      level: command.level,
      classes: {},
      race: null,
      npc: false,
      alignment: 'neutral',
      deity: null,
      abilities,
      feats: [],
      maxHitPoints: command.level,
      fortitude: 0,
      ...LATER_DEFAULTS,
      diplomacy: 0,
      levelsEarned: 0,
      inTown: true,
      loa: null,
      hasSpellbook: true,
      spells: [],
      ...details,
    };
    const id = checkSheet(sheet, undefined, world) ?? world.newId(Character, command);
    if (id instanceof Refusal) return id;
    beginSpellbook(world.record(Character, id, CharacterCreated(sheet)), world);
    setSpellLevels(id, command, 'creation', world);
    setDamage(id, command.damage ?? 0, { cause: 'creation' }, world);
    succumb(id, world);
    return { id };
  },
});
