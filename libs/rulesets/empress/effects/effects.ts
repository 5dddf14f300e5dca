import type { RuleContext } from '@leyline/kernel/public';
import { applies, Effects, hasTrait, hooksOf, type Influence } from '@leyline/mechanics';
import { Character } from '../sheet/character.js';
import {
  isHex,
  isOneCasting,
  isReadied,
  isSpell,
  spellsOn,
  type Borne,
  type SpellEffect,
} from '../sheet/effect.js';
import type { Sequel } from '../spells/deeds.js';
import type { Might } from '../spells/measure.js';
import { Spell } from '../spells/spell.js';
import { WORDS } from '../words.js';
import { CONDITIONS } from './conditions.js';
import { EffectBegan, EffectChanged, EffectEnded, type EffectEnding } from './events.js';
import { innate, markInfluences, presentUnder, type Present } from './innate.js';
import { HexEnded, HexLaid, LuckLapsed, LuckReadied } from './luck.js';

export const effects = new Effects<Character, Borne, Sequel, { ending: EffectEnding }>({
  kind: Character,
  words: WORDS,
  conditions: CONDITIONS,
  innate: (character, _, borne) => innate(character, borne),
  began(effect) {
    if (isSpell(effect)) return EffectBegan({ effect });
    if (isHex(effect)) return HexLaid({ hex: effect });
    return LuckReadied({ modifier: effect.readied, number: effect.number, until: effect.until });
  },
  changed(effect) {
    if (!isSpell(effect)) throw new Error('Only a spell has a course or a pool.');
    const { number, spell, course, pool } = effect;
    return EffectChanged({ number, spell, ...(course && { course }), ...(pool && { pool }) });
  },
  ended(effect, { ending }) {
    const { number } = effect;
    if (isSpell(effect)) return EffectEnded({ number, spell: effect.spell, ending });
    if (isReadied(effect)) return LuckLapsed({ number, modifier: effect.readied });
    if (ending === 'dispelled') return HexEnded({ hex: effect, ending });
    return HexEnded({ hex: effect, ending: ending === 'expired' ? 'faded' : 'lifted' });
  },
});

export function influencesOn(character: Character): Influence[] {
  const borne = effects.influencesBorne(character);
  return [...borne, ...innate(character, borne)];
}

export function is(character: Character, trait: string): boolean {
  return hasTrait(influencesOn(character), trait);
}

/** Whether nothing that works by these means can touch the character. */
export function isImmune(character: Character, by: readonly string[]): boolean {
  return (
    by.length > 0 &&
    hooksOf(influencesOn(character), 'damage').some(([hook]) => hook.percent === 0 && applies(hook, by))
  );
}

export function present(character: Character): Present {
  return presentUnder(character, [...effects.influencesBorne(character), ...markInfluences(character)]);
}

export function powerOf(magician: Character): number {
  return magician.level + present(magician)[magician.tradition === 'mystic' ? 'spirit' : 'mind'];
}

export function readyLuck(id: string, readied: number, until: number | null, world: RuleContext): void {
  effects.begin(id, { number: effects.nextNumber(id, {}, world), until, readied }, world);
}

/**
 * A spell takes the place of an earlier casting of itself, and a charm that of any charm. A hostile spell replaces
 * only its own caster's, or a victim could be rid of it by casting the same on itself.
 */
export function bear(id: string, effect: Omit<SpellEffect, 'number'>, world: RuleContext): void {
  const isWelcome = ['friend', 'anyone'].includes(world.get(Spell, effect.spell).aim);
  function givesWay(old: SpellEffect): boolean {
    if (old.charm && effect.charm) return true;
    if (old.spell !== effect.spell || old.lasting !== effect.lasting || !old.caught !== !effect.caught)
      return false;
    // One casting may lay several effects, but the same one only once.
    if (isOneCasting(old, effect)) return old.condition === effect.condition && old.hooks === effect.hooks;
    return !effect.stacks && (isWelcome || old.caster === effect.caster);
  }
  for (const old of spellsOn(world.get(Character, id)).filter(givesWay))
    effects.end(id, old, { ending: 'replaced' }, world);
  effects.begin(id, { number: effects.nextNumber(id, effect, world), ...effect }, world);
}

/** What a further effect of the same casting shares with this one. */
export function originOf(effect: SpellEffect) {
  const { spell, caster, casting, castAt, casterLevel, saveDc, until, lasting } = effect;
  return {
    spell,
    caster,
    casting,
    ...(castAt !== undefined && { castAt }),
    casterLevel,
    saveDc,
    until,
    lasting,
  };
}

export function mightOf({ power = 1, casterLevel }: SpellEffect): Might {
  return { power, level: casterLevel };
}
