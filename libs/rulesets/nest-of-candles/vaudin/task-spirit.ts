import {
  chance,
  chanceOf,
  defineCommand,
  Field,
  field,
  Modifier,
  modifiersOf,
  Refusal,
  refuse,
  totalOf,
  Warnings,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { D20 } from '../book.js';
import { modifierOf } from '../characters/abilities.js';
import { Character } from '../characters/character.js';
import { spellName } from '../spells/catalogue.js';
import { Spell } from '../spells/spell.js';
import { boundSpirit } from './bind-spirit.js';
import { presentVaudin, reachableLevel, vaudinLevel } from './service.js';
import { SpiritTasked, Tasking } from './spirit-events.js';

class TaskSpirit {
  @Field(field.actor) character!: string;
  @Field(field.name, 'Its name') spirit!: string;
  @Field(spellName) spell!: string;
}

function diplomacyCheck(command: TaskSpirit, world: Scene) {
  const vaudin = presentVaudin(command.character, world);
  if (vaudin instanceof Refusal) return vaudin;
  const spirit = boundSpirit(vaudin, command.spirit);
  if (spirit instanceof Refusal) return spirit;
  const spell = world.get(Spell, command.spell);
  const spellLevel = reachableLevel(vaudin, spell);
  if (spellLevel instanceof Refusal) return spellLevel;
  const { name, task, hitDice } = spirit;
  if (spellLevel > spirit.spellLevel) {
    return refuse(
      'spell-too-high',
      `${name} casts nothing above level ${spirit.spellLevel}. Task another spirit.`,
    );
  }
  if (task && task.spell !== spell.id) {
    const todays = world.get(Spell, task.spell).name;
    return refuse(
      'spirit-tasked',
      `${name} casts only ${todays} today. Task another spirit, or wait for tomorrow.`,
    );
  }
  const casts = task?.casts ?? 0;
  const dc = spellLevel + hitDice + casts;
  const modifiers = modifiersOf({ diplomacy: vaudin.diplomacy, charisma: modifierOf(vaudin, 'cha') });
  return { vaudin, spirit, spell, casts, dc, modifiers, needed: dc - totalOf(modifiers) };
}

export const taskSpirit = defineCommand({
  name: 'TaskSpirit',
  summary:
    'Asks a task spirit to cast its one spell of the day, by a Diplomacy check whose DC rises with each casting.',
  role: 'player',
  body: TaskSpirit,
  rolls: { diplomacy: D20 },
  result: Tasking,

  odds: {
    schema: Type.Object({
      dc: Type.Integer(),
      modifiers: Type.Array(Modifier),
      needed: Type.Integer(),
      success: chance('The spirit casts the spell'),
      failure: chance('It does not'),
      warnings: Warnings,
    }),
    of(command, world) {
      const check = diplomacyCheck(command, world);
      if (check instanceof Refusal) return check;
      const { spirit, spell, dc, modifiers, needed } = check;
      return {
        dc,
        modifiers,
        needed,
        success: chanceOf([D20], (roll) => roll >= needed),
        failure: chanceOf([D20], (roll) => roll < needed),
        warnings: spirit.task
          ? []
          : [`${spirit.name} will cast only ${spell.name} today, even if this check fails.`],
      };
    },
  },

  decide(command, world) {
    const check = diplomacyCheck(command, world);
    if (check instanceof Refusal) return check;
    const { vaudin, spirit, spell, casts, dc, modifiers, needed } = check;
    const roll = world.roll(Character, vaudin.id, 'diplomacy', D20);
    const obeyed = roll >= needed;
    const tasking: Static<typeof Tasking> = {
      outcome: obeyed ? 'success' : 'failure',
      spirit: spirit.name,
      spell: spell.id,
      dc,
      roll,
      modifiers,
      total: roll + totalOf(modifiers),
      casterLevel: vaudinLevel(vaudin),
      casts: obeyed ? casts + 1 : casts,
    };
    world.record(Character, vaudin.id, SpiritTasked(tasking));
    return tasking;
  },
});
