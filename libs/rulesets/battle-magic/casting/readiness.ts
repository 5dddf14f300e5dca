import { isJudge, refuse, spanInWords, type Refusal, type Scene } from '@leyline/kernel';
import {
  abilitiesOf,
  CONDITIONS,
  fateOf,
  isSenseless,
  type Character,
  type Condition,
} from '../characters/character.js';
import { MOST_AFFLICTIONS } from '../corruption/affliction.js';
import { MOST_EFFECTS } from '../effects/effect.js';
import { isShelled } from '../effects/phases.js';
import { PERSONAL_SPELLS } from '../spells/battle-spells.js';
import type { Spell } from '../spells/spell.js';

function checkConditions(name: string, conditions: readonly Condition[], world: Scene): Refusal | undefined {
  const [gravest] = CONDITIONS.flatMap((each) => conditions.filter(({ condition }) => condition === each));
  if (!gravest) return undefined;
  const left = spanInWords(gravest.until - world.now, world.rules.calendar);
  return refuse(
    gravest.condition,
    `${name} is ${gravest.condition} for another ${left}. Let that time pass.`,
  );
}

export function checkAwake(character: Character, world: Scene): Refusal | undefined {
  const { name, conditions } = character;
  const fate = fateOf(character);
  if (fate === 'dead') return refuse(fate, `${name} is dead. The Judge can send ReviveCharacter.`);
  if (fate === 'seemingly-dead')
    return refuse(fate, `${name} lies as if dead. The Judge can send CureCorruption.`);
  if (fate === 'vampire' && !isJudge(world.caller)) {
    return refuse('forbidden', `${name} is a vampire now, and the Judge’s to command.`);
  }
  return checkConditions(name, conditions.filter(isSenseless), world);
}

export function checkRoomForCorruption({ name, corruptions }: Character): Refusal | undefined {
  if (corruptions.length < MOST_AFFLICTIONS) return undefined;
  return refuse(
    'too-many-corruptions',
    `${name} bears ${MOST_AFFLICTIONS} corruptions, the most that a sheet holds. Cure one first.`,
  );
}

/** Whether the character can work any magic now. */
export function checkFit(character: Character, world: Scene): Refusal | undefined {
  return (
    checkAwake(character, world) ??
    checkConditions(character.name, character.conditions, world) ??
    checkRoomForCorruption(character)
  );
}

export function checkSpell(caster: Character, spell: Spell): Refusal | undefined {
  const { name, level, spells, lostSpells, effects } = caster;
  const { con } = abilitiesOf(caster);
  if (level < spell.casterLevel) {
    return refuse(
      'level-too-low',
      `${spell.name} needs a caster of level ${spell.casterLevel}, and ${name} is of level ${level}.`,
    );
  }
  if (spells.length > 0 && !spells.includes(spell.id)) {
    return refuse(
      'not-in-repertoire',
      `${name} does not know ${spell.name}. The Judge can add it to the sheet.`,
    );
  }
  if (lostSpells.some((lost) => lost.spell === spell.id)) {
    return refuse('spell-lost', `${spell.name} is gone from the memory of ${name}. It returns at sunrise.`);
  }
  if (con < spell.conCost) {
    return refuse(
      'con-too-low',
      `${spell.name} costs ${spell.conCost} CON, and ${name} has ${con}. Let it recover.`,
    );
  }
  if (spell.battle && isShelled(caster) && !PERSONAL_SPELLS.includes(spell.id)) {
    return refuse(
      'shelled',
      `${spell.name} cannot leave the anti-magic shell of ${name}. Dismiss the shell first.`,
    );
  }
  if (effects.length >= MOST_EFFECTS) {
    return refuse('too-many-effects', `${name} has ${MOST_EFFECTS} spells in effect. Dismiss one first.`);
  }
  return undefined;
}
