import type { Kind, RuleContext } from '@leyline/kernel/public';
import { rollAmount, rollDice } from '../amounts.js';
import type { Effect, EffectIdentity } from '../effects/effect.js';
import type { Blow } from '../effects/influences.js';
import { diceFor } from '../throws.js';
import { effectFrom, type Deed, type EffectBasis } from './deeds.js';
import {
  isLaid,
  type BasicDeed,
  type LaidEffect,
  type LaterDeed,
  type LaidEffectEnding,
} from './laid-effects.js';
import type { Fate } from './take-effect.js';

/** The dice of the basic deeds, for the `rolls` of a command that works a spell. */
export const DEED_ROLLS = {
  effect: { title: 'Spell’s effect', sides: 100 },
  absorb: { title: 'Damage absorbed', sides: 100, rare: true },
};

/** As much of a ruleset's `Effects` as the basic deeds take. */
interface Bearing<Borne> {
  readonly kind: Kind;
  borneBy(id: string, world: RuleContext): readonly Borne[];
  nextNumber(id: string, likeness: EffectIdentity, world: RuleContext): number;
  begin(id: string, effect: LaidEffect, world: RuleContext): void;
  end(id: string, effect: Borne, ending: LaidEffectEnding, world: RuleContext): boolean;
}

/** How a ruleset keeps hit points. Each records an event even for no points, which holds the dice, and returns whether it did any good or harm. */
export interface HitPointRules {
  harm(id: string, blow: Blow, world: RuleContext): boolean;
  heal(id: string, points: number, world: RuleContext): boolean;
}

/** The casting that a deed is part of. */
export interface DeedSource extends Pick<EffectBasis, 'seconds' | 'turn'> {
  readonly caster: string;
  readonly spell: string;
  readonly level: number;
  readonly deeds: readonly Deed[];
  readonly sustainedBy?: number;
}

/** What a spell with these deeds is, for wards and for saves to read. */
export function circumstancesOf(deeds: readonly (Deed & { by?: string[] })[]): string[] {
  return [...new Set(['spell', ...deeds.flatMap(({ by = [] }) => by)])];
}

/** Whether a deed deals damage, now or later. */
export function harms(deed: BasicDeed): boolean {
  if (deed.kind !== 'lay') return deed.kind === 'harm';
  const later = [deed.onBegin, deed.onExpiry, deed.onEnd, ...(deed.course ?? []).map(({ does }) => does)];
  return later.some((deeds) => deeds?.some(harms));
}

export function basicDeedRules<Borne extends Effect<unknown>>(
  effects: Bearing<Borne>,
  hitPoints: HitPointRules,
) {
  function endEach(
    id: string,
    isOver: (effect: Borne) => boolean,
    ending: LaidEffectEnding,
    world: RuleContext,
  ): boolean {
    const over = effects.borneBy(id, world).filter(isOver);
    for (const effect of over) effects.end(id, effect, ending, world);
    return over.length > 0;
  }

  /** Does a deed that lays nothing, and says whether that changed anything. */
  function perform(deed: LaterDeed, id: string, level: number, world: RuleContext, percent = 100): boolean {
    const roll = diceFor(effects.kind, id, 'effect', world);
    switch (deed.kind) {
      case 'harm': {
        const circumstances = circumstancesOf([deed]);
        return hitPoints.harm(
          id,
          { ...rollDice(deed.amount, { level }, roll), circumstances, percent },
          world,
        );
      }
      case 'heal':
        return hitPoints.heal(id, Math.max(0, rollAmount(deed.amount, { level }, roll)), world);
      case 'cure':
        return endEach(
          id,
          ({ condition = '' }) => deed.conditions.includes(condition),
          { ending: 'cured' },
          world,
        );
    }
  }

  /** A caster who casts a spell again renews it, so that no one can heap effects on a sheet without end. */
  function lay(
    deed: Extract<BasicDeed, { kind: 'lay' }>,
    id: string,
    source: DeedSource,
    world: RuleContext,
  ): void {
    const { caster, spell, level, seconds, turn, sustainedBy } = source;
    const part = source.deeds.indexOf(deed);
    const isEarlier = (each: Effect<unknown>) =>
      isLaid(each) && each.spell === spell && each.part === part && each.caster === caster;
    endEach(id, isEarlier, { ending: 'renewed' }, world);
    const roll = diceFor(effects.kind, id, 'effect', world);
    const effect = {
      number: effects.nextNumber(id, { spell, condition: deed.condition }, world),
      spell,
      caster,
      part,
      level,
      dismissible: deed.dismissible ?? false,
      ...(sustainedBy !== undefined && !deed.lasts && { sustainedBy }),
      ...effectFrom(deed, { scale: { level }, roll, seconds, turn }, world),
    };
    effects.begin(id, effect, world);
  }

  /** For a `CastingRules`. */
  function apply(
    deed: BasicDeed,
    to: Pick<Fate, 'character' | 'saved'>,
    source: DeedSource,
    world: RuleContext,
  ): boolean {
    const isHalved = deed.kind === 'harm' && deed.halvedBySave && to.saved;
    if (deed.kind !== 'lay') return perform(deed, to.character, source.level, world, isHalved ? 50 : 100);
    lay(deed, to.character, source, world);
    return true;
  }

  return { perform, apply };
}
