import { after, refuse, type Reaction, type Refusal, type RuleContext } from '@leyline/kernel/public';
import type { Working } from '../casting/casting.js';
import { effects } from '../effects/effects.js';
import { EffectEnded } from '../effects/events.js';
import { Character } from '../sheet/character.js';
import { spellsOn } from '../sheet/effect.js';
import type { Spell } from '../spells/spell.js';

// While a task spirit holds a spell, its vaudin bears an effect. The spell lasts on its targets as long as that does.

export function checkHoldable({ name, effects: deeds }: Spell): Refusal | undefined {
  if (deeds.length === 0 || deeds.some(({ kind }) => kind === 'lay')) return undefined;
  return refuse('nothing-to-hold', `${name} is over at once. Cast it without holding it.`);
}

export function letGo(vaudin: string, spirit: string, world: RuleContext): void {
  const holding = spellsOn(world.get(Character, vaudin)).find(({ hold }) => hold?.spirit === spirit);
  if (holding) effects.end(vaudin, holding, { ending: 'released' }, world);
}

/** A spirit holds one spell at a time. */
export function takeHold(
  { caster, spell, targets }: Working,
  spirit: string,
  number: number,
  world: RuleContext,
): void {
  letGo(caster, spirit, world);
  const holding = { spell: spell.id, name: spell.name, caster, harmless: true, hold: { spirit, targets } };
  effects.begin(caster, { number, condition: 'holding', until: null, ...holding }, world);
}

export const holdEnding: Reaction<Character> = after(EffectEnded, ({ before, data }, world) => {
  const hold = spellsOn(before).find(({ number }) => number === data.number)?.hold;
  if (!hold) return;
  for (const id of new Set([...hold.targets, before.id])) {
    const bearer = world.get(Character, id);
    for (const effect of bearer.retired ? [] : spellsOn(bearer)) {
      if (effect.caster === before.id && effect.potency?.heldBy === data.number)
        effects.end(id, effect, { ending: 'released' }, world);
    }
  }
});
