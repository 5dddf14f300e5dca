import { isJudge, pickFields, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { Effects, endEffect } from '@leyline/mechanics';
import { Character } from '../sheet/character.js';
import { AbilityEffect, type Effect, type SpellEffect } from '../sheet/effect.js';
import type { LaterDeed } from '../spells/deeds.js';
import { Spell } from '../spells/spell.js';
import { CONDITIONS } from '../terms/conditions.js';
import { WORDS } from '../terms/words.js';
import {
  AbilityEffectEnded,
  AspectEnded,
  DrainLifted,
  EffectBegan,
  EffectChanged,
  EffectEnded,
} from './events.js';
import { innate } from './innate.js';

interface OwnEnding {
  readonly ending: 'saved' | 'cured' | 'renewed' | 'released';
}

/** The other kinds begin by events of their own, and never change. */
function asSpell(effect: Effect): SpellEffect {
  if ('caster' in effect) return effect;
  throw new Error(`Effect ${effect.number} is no spell.`);
}

export const effects = new Effects<Character, Effect, LaterDeed, OwnEnding>({
  kind: Character,
  words: WORDS,
  conditions: CONDITIONS,
  innate,
  began: (effect) => EffectBegan({ effect: asSpell(effect) }),
  changed(effect) {
    const { spell, number, pool, course } = asSpell(effect);
    return EffectChanged({ spell, number, ...(pool && { pool }), ...(course && { course }) });
  },
  ended(effect, why) {
    if ('aspect' in effect) return AspectEnded({ creature: effect.aspect.creature });
    if ('drain' in effect) return DrainLifted({ drain: effect.drain });
    if ('ability' in effect) return AbilityEffectEnded({ effect: pickFields(AbilityEffect, effect) });
    const { spell, number } = effect;
    return EffectEnded({ spell, number, ending: why.ending, ...('reason' in why && { by: why.reason }) });
  },
});

/** Asks the gate about one whom the kernel does not: a character who is neither an actor nor a participant. */
export function checkHas(id: string, needs: readonly string[], world: RuleContext): Refusal | undefined {
  return world.checkAble(id, { needs, byJudge: isJudge(world.caller) });
}

export const endSpell = endEffect(effects, {
  spell: Spell,
  rolls: {
    amount: { title: 'Spell’s effect', sides: 100 },
    absorb: { title: 'Damage absorbed', sides: 100, rare: true },
  },
  isDismissible: (effect) => asSpell(effect).harmless,
});
