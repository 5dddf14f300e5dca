import type { RuleContext } from '@leyline/kernel/public';
import { diceFor, rollAmount, rollDice, effectFrom, effectLifecycle } from '@leyline/mechanics';
import { CurseRemoved } from '../binding/vessel-events.js';
import { heal, hurt, slay } from '../effects/damage.js';
import { effects } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { spellsOn, type Effect, type Potency, type SpellEffect } from '../sheet/effect.js';
import { isDead } from '../sheet/hit-points.js';
import type { Deed } from '../spells/deeds.js';
import type { WISHES } from '../terms/words.js';
import { saveAgainst } from './saves.js';

/** The casting that a deed belongs to. */
export type Source = Pick<SpellEffect, 'spell' | 'name' | 'caster' | 'harmless' | 'part'> & {
  readonly potency: Potency;
};

/** A deed whose dice have fallen, to be done to one character after another. It says whether it changed anything. */
export type Doing = (id: string, saved: boolean | null) => boolean;

const end = ({ until }: Pick<Effect, 'until'>) => until ?? Infinity;

/** A spell does not add to itself: of two castings the one that lasts longer stays, or the one with a fresh pool. */
function lay(id: string, laid: Omit<SpellEffect, 'number'>, world: RuleContext): boolean {
  const bearer = world.get(Character, id);
  const earlier = spellsOn(bearer).find(({ spell, part }) => spell === laid.spell && part === laid.part);
  if (earlier && laid.pool === undefined && end(earlier) > end(laid)) return false;
  // In this order, or a score could touch 0 between the two.
  effects.begin(id, { number: effects.nextNumber(id, laid, world), ...laid }, world);
  if (earlier) effects.end(id, earlier, { ending: 'renewed' }, world);
  return true;
}

function uncurse(id: string, by: (typeof WISHES)[number], world: RuleContext): boolean {
  const isCursed = world.get(Character, id).self.curses.length > 0;
  if (isCursed) world.record(Character, id, CurseRemoved({ item: null, curse: 0, by }));
  return isCursed;
}

/** Rolls a deed's dice once, for all whom it will touch. The next event of `roller` records them. */
export function readied(deed: Deed, source: Source, roller: string, world: RuleContext): Doing {
  const { casterLevel, maximized, heldBy } = source.potency;
  const scale = { level: casterLevel };
  const roll = maximized ? (sides: number) => sides : diceFor(Character, roller, 'amount', world);
  const why = { cause: 'spell' as const, spell: source.spell };
  switch (deed.kind) {
    case 'harm': {
      const { amount, by, halvedBySave } = deed;
      const blow = { ...rollDice(amount, scale, roll), circumstances: ['spell', ...(by ?? [])] };
      return (id, saved) =>
        hurt(
          id,
          { ...blow, percent: saved && halvedBySave ? 50 : 100 },
          { ...why, ...(by && { by }) },
          world,
        );
    }
    case 'heal': {
      const points = rollAmount(deed.amount, scale, roll);
      return (id) => heal(id, points, why, world);
    }
    case 'lay': {
      const lasting = heldBy === undefined ? deed : { ...deed, lasts: 'until-ended' as const };
      const effect = { ...source, ...effectFrom(lasting, { scale, roll, seconds: null }, world) };
      return (id) => lay(id, effect, world);
    }
    case 'cure':
      return (id) =>
        effects
          .borneBy(id, world)
          .filter(
            (effect) =>
              deed.conditions.includes(effect.condition ?? '') &&
              effects.end(id, effect, { ending: 'cured' }, world),
          ).length > 0;
    case 'slay':
      return (id) => slay(id, why, world);
    case 'uncurse':
      return (id) => uncurse(id, deed.by, world);
  }
}

/** What effects do as they begin, go on and end. One that would do it to the dead ends instead. */
export const unfoldingEffects = effectLifecycle(effects, (deed, id, effect, world) => {
  if (!('potency' in effect) || !effect.potency) return;
  const { spell, potency } = effect;
  if (isDead(world.get(Character, id))) effects.end(id, effect, { ending: 'broken', reason: 'death' }, world);
  else if (deed.kind !== 'save') readied(deed, { ...effect, potency }, id, world)(id, null);
  else if (saveAgainst(id, spell, potency, ['spell'], world))
    effects.end(id, effect, { ending: 'saved' }, world);
});
