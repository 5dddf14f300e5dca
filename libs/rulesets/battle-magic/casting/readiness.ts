import { refuse, type Refusal } from '@leyline/kernel/public';
import { checkRoomForCorruption } from '../corruption/cascade.js';
import { abilitiesOf, isShelled } from '../effects/effects.js';
import { workingsOf, type Character } from '../sheet/character.js';
import { isLoss, MOST_WORKINGS } from '../sheet/effect.js';
import { upkeepOf, type Spell } from '../spells/spell.js';

export function checkSpell(caster: Character, spell: Spell): Refusal | undefined {
  const { name, level, spells } = caster;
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
    ).pointingTo('UpdateCharacter');
  }
  if (caster.effects.some((effect) => isLoss(effect) && effect.lost === spell.id)) {
    return refuse('spell-lost', `${spell.name} is gone from the memory of ${name}. It returns at sunrise.`);
  }
  if (con < spell.conCost) {
    return refuse(
      'con-too-low',
      `${spell.name} costs ${spell.conCost} CON, and ${name} has ${con}. Let it recover.`,
    );
  }
  if (workingsOf(caster).length >= MOST_WORKINGS) {
    return refuse('too-many-effects', `${name} has ${MOST_WORKINGS} spells in effect. Dismiss one first.`);
  }
  return checkRoomForCorruption(caster);
}

interface Targeting {
  readonly targets: number | null;
  readonly subjects?: string[];
}

/** Whether the spell can reach so many, and from where its caster stands. */
export function checkReach(
  caster: Character,
  spell: Spell,
  { targets, subjects = [] }: Targeting,
): Refusal | undefined {
  const { mostFigures = Infinity } = spell.figures;
  if (Math.max(targets ?? 0, subjects.length) > mostFigures)
    return refuse('too-many-figures', `${spell.name} affects up to ${mostFigures} figures. Choose fewer.`);
  const isAimedOutside =
    targets !== null ||
    subjects.some((id) => id !== caster.id) ||
    (spell.battle && !upkeepOf(spell)?.personal);
  if (!isAimedOutside || !isShelled(caster)) return undefined;
  return refuse(
    'shelled',
    `${spell.name} cannot leave the anti-magic shell of ${caster.name}. Dismiss the shell first.`,
  );
}
