import {
  ownValue,
  type NewEvent,
  type Kind,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { rollAmount } from '../amounts.js';
import { asNumbered, type Bearer, type Effect, type EffectIdentity, type EffectBehaviour } from './effect.js';
import { applies, type Hook, type Vocabulary } from './hooks.js';
import { damageFrom, hooksOf, type Blow, type Influence } from './influences.js';

/** An entry in a ruleset's table of conditions. */
export interface Condition<Deed = never> extends EffectBehaviour<Deed> {
  /** It follows the character's name, as in "Baldur is lost in time". */
  readonly told: string;
  /** To have it twice is no worse than to have it once: where two speak of the same thing, the later counts. */
  readonly once?: boolean;
}

/** Why the mechanics end an effect. A ruleset has further endings of its own. */
export type EffectEnding =
  { readonly ending: 'expired' | 'ended' | 'used' } | { readonly ending: 'broken'; readonly reason: string };

/** Why the mechanics change an effect: it has taken a step of its course, or spent some of its pool. */
export type EffectChange = 'stepped' | 'drawn';

export interface EffectRules<Character, Borne, Deed, OwnEnding = never, OwnChange = never> {
  readonly kind: Kind<Character & Bearer<Borne>>;
  readonly words: Vocabulary;
  readonly conditions: Readonly<Record<string, Condition<Deed>>>;
  /** What the sheet itself says: race, proficiencies, marks, a want of hit points. It is given what is borne. */
  innate(character: Character, rules: WorldRules, borne: readonly Influence[]): Influence[];
  began(effect: Borne): NewEvent;
  changed(effect: Borne, change: EffectChange | OwnChange): NewEvent;
  ended(effect: Borne, ending: EffectEnding | OwnEnding, world: RuleContext): NewEvent;
}

const FIGURES = ['add', 'perDie', 'percent', 'becomes', 'ranks'];

/** What a hook speaks of, whatever it says. */
function topicOf(hook: Hook): string {
  return JSON.stringify(
    Object.entries(hook)
      .filter(([key]) => !FIGURES.includes(key))
      .sort(),
  );
}

/** One ruleset's effects: how they begin, change and end, and what they make of a character. */
export class Effects<
  Character extends Bearer<Borne>,
  Borne extends Effect<Deed>,
  Deed = never,
  OwnEnding = never,
  OwnChange = never,
> {
  readonly kind: Kind<Character>;
  readonly words: Vocabulary;

  constructor(private readonly rules: EffectRules<Character, Borne, Deed, OwnEnding, OwnChange>) {
    this.kind = rules.kind;
    this.words = rules.words;
  }

  /** Oldest first. */
  borneBy(id: string, world: RuleContext): readonly Borne[] {
    return world.get(this.kind, id).effects ?? [];
  }

  /** As it now stands, unless it has ended. */
  current(id: string, { number }: Borne, world: RuleContext): Borne | undefined {
    return this.borneBy(id, world).find((effect) => effect.number === number);
  }

  /** That of its condition, and then its own. */
  behaviourOf<Part extends keyof EffectBehaviour>(
    effect: Borne,
    part: Part,
  ): NonNullable<EffectBehaviour<Deed>[Part]>[number][] {
    const natures: (EffectBehaviour<Deed> | undefined)[] = [this.conditionOf(effect), effect];
    return natures.flatMap(
      (nature): NonNullable<EffectBehaviour<Deed>[Part]>[number][] => nature?.[part] ?? [],
    );
  }

  /** All that speaks for a character, in the order that hooks run: effects from the oldest, and then the sheet. */
  influencesOn(character: Character, rules: WorldRules): Influence[] {
    const borne = this.influencesBorne(character);
    return [...borne, ...this.rules.innate(character, rules, borne)];
  }

  /** Without the sheet's own, and so without a table: a reducer or a timer's `due` may ask. */
  influencesBorne({ effects = [] }: Character): Influence[] {
    return effects.map((effect, index) => {
      const { told, once } = this.conditionOf(effect) ?? {};
      const later = once
        ? effects.slice(index + 1).filter(({ condition }) => condition === effect.condition)
        : [];
      const replaced = later.flatMap((each) => this.behaviourOf(each, 'hooks').map(topicOf));
      const hooks = this.behaviourOf(effect, 'hooks').filter(
        (hook) => later.length === 0 || !replaced.includes(topicOf(hook)),
      );
      return { source: effect.condition ?? effect.spell ?? 'effect', hooks, told, until: effect.until };
    });
  }

  /** The number for an effect that is about to begin. */
  nextNumber(id: string, { spell, condition }: EffectIdentity, world: RuleContext): number {
    const { lastNumber = 0 } = world.get(this.kind, id);
    return world.newNumber(this.kind, id, asNumbered({ number: lastNumber + 1, spell, condition }));
  }

  begin(id: string, effect: Borne, world: RuleContext): void {
    world.record(this.kind, id, this.rules.began(effect));
  }

  change(id: string, effect: Borne, change: EffectChange | OwnChange, world: RuleContext): void {
    world.record(this.kind, id, this.rules.changed(effect, change));
  }

  /** Says whether it was still there to end: another's end may have taken it along. */
  end(id: string, effect: Borne, ending: EffectEnding | OwnEnding, world: RuleContext): boolean {
    const current = this.current(id, effect, world);
    if (current) world.record(this.kind, id, this.rules.ended(current, ending, world));
    return current !== undefined;
  }

  /** Ends the effects that cannot outlast what has just befallen their bearer. */
  endOn(id: string, trigger: string, world: RuleContext): void {
    for (const effect of this.borneBy(id, world)) {
      if (this.behaviourOf(effect, 'endsWhen').includes(trigger))
        this.end(id, effect, { ending: 'broken', reason: trigger }, world);
    }
  }

  /** Spends some of an effect's pool. */
  spendPool(id: string, effect: Borne, units: number, world: RuleContext): void {
    const pool = (effect.pool ?? 0) - units;
    if (pool > 0) this.change(id, { ...effect, pool }, 'drawn', world);
    else this.end(id, effect, { ending: 'used' }, world);
  }

  /** What is left of a blow for hit points to take, after every hook and then each pool, from the oldest. */
  damageTaken(id: string, blow: Blow, world: RuleContext): number {
    let left = damageFrom(this.influencesOn(world.get(this.kind, id), world.rules), blow);
    const roll = (sides: number) => world.roll(this.kind, id, 'absorb', sides);
    for (const effect of this.borneBy(id, world)) {
      const hooks = hooksOf([{ source: '', hooks: this.behaviourOf(effect, 'hooks') }], 'absorb');
      const [hook] = hooks.find(([each]) => applies(each, blow.circumstances)) ?? [];
      let units = 0;
      for (; hook && left > 0 && units < (effect.pool ?? 0); units++)
        left -= Math.max(1, rollAmount(hook.each, { level: 0 }, roll));
      if (units > 0) this.spendPool(id, effect, units, world);
    }
    return Math.max(0, left);
  }

  private conditionOf({ condition }: Borne): Condition<Deed> | undefined {
    return condition === undefined ? undefined : ownValue(this.rules.conditions, condition);
  }
}
