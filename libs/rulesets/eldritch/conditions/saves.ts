import { HOUR, totalOf, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import { modifiersTo } from '@leyline/mechanics';
import { abilityModifier } from '../characters/abilities.js';
import { Character, type Saves } from '../characters/character.js';
import { classSaves } from '../characters/classes.js';
import { disruptByFailedSave } from '../characters/disruption.js';
import { ranksGivenBy } from '../characters/effect.js';
import { nativesOf } from '../places/residents.js';
import { throwAgainst, type Throw } from '../throws.js';
import type { Save } from '../words/creatures.js';
import { SAVE_DIE } from '../words/rolls.js';
import { bonusesTo, effects, is } from './effects.js';
import { SaveThrown } from './events.js';
import { wardAddsToSave, type Given } from './spellward.js';

/** What the die must show, after Wisdom and all that holds whatever the occasion. */
export function savesNeeded(character: Character, rules: WorldRules): Saves {
  const targets = { ...classSaves(character, rules), ...character.saves };
  const wisdom = abilityModifier(character.abilities.wis, rules);
  const influences = effects.influencesOn(character, rules);
  const needed = (save: Save) =>
    targets[save] - wisdom - totalOf(modifiersTo(influences, 'saves', [`versus-${save}`]));
  return {
    paralysis: needed('paralysis'),
    death: needed('death'),
    blast: needed('blast'),
    staffs: needed('staffs'),
    spells: needed('spells'),
  };
}

function hoursOfWant({ effects = [] }: Character, now: number): number {
  return effects.reduce((sum, effect) => {
    const hours = Math.floor((now - (effect.satedAt ?? effect.beganAt)) / HOUR);
    return sum + ranksGivenBy(effect, 'craving') * hours;
  }, 0);
}

/** The undead are at home in a forsaken sinkhole. */
function nativeBonus(character: Character, world: RuleContext): number {
  return is(character, 'undead', world.rules) ? nativesOf(character, 'chaos', world).combatBonus : 0;
}

/** A save as it would be thrown now. `bonuses` are those that the occasion gives, by source. */
export function saveFor(
  character: Character,
  versus: Save,
  bonuses: Readonly<Record<string, number>>,
  world: RuleContext,
  circumstances: readonly string[] = [],
): Throw {
  const { rules } = world;
  const always = bonusesTo(character, 'saves', [`versus-${versus}`], rules);
  const here = bonusesTo(character, 'saves', [`versus-${versus}`, ...circumstances], rules);
  const all: Record<string, number> = {
    ...bonuses,
    place: nativeBonus(character, world),
    craving: -hoursOfWant(character, world.now),
  };
  for (const source of Object.keys({ ...always, ...here }))
    all[source] = (all[source] ?? 0) + (here[source] ?? 0) - (always[source] ?? 0);
  return throwAgainst(savesNeeded(character, rules)[versus], all);
}

/** Whether the character saves. A failure breaks off any spell that it was working. */
export function throwSave(
  id: string,
  versus: Save,
  bonuses: Readonly<Record<string, number>>,
  world: RuleContext,
  circumstances: readonly string[] = [],
  given?: Given,
): boolean {
  const spellward = wardAddsToSave(id, circumstances, world, given);
  const character = world.get(Character, id);
  const { needed, modifiers } = saveFor(character, versus, { ...bonuses, spellward }, world, circumstances);
  const roll = world.roll(Character, id, 'save', SAVE_DIE);
  const saved = roll >= needed;
  world.record(Character, id, SaveThrown({ versus, needed, modifiers, roll, saved }));
  if (!saved) disruptByFailedSave(id, world);
  return saved;
}
