import { term, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { isEligible, isWarded, type Casting as Worked, type Fate } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { influencesOn, isImmune } from '../effects/effects.js';
import type { Character } from '../sheet/character.js';
import type { CastingFact, Deed } from '../spells/deeds.js';
import type { Casting, Choice } from './aim.js';

/** What a spell's own dice and tables gave. */
export const Findings = Type.Object({
  rolled: Type.Record(Type.String(), Type.Integer(), { description: 'The totals of the spell’s own dice' }),
  banished: Type.Optional(Type.Boolean()),
  astray: Type.Optional(term({ description: 'Where a gate opened by mistake' })),
});
export type Findings = Static<typeof Findings>;

/** A casting whose dice have fallen. */
export interface WorkedSpell extends Casting, Findings, Worked<Character, Deed> {
  /** Its number among the caster's castings. */
  readonly casting: number;
  readonly faces: ReadonlyMap<string, readonly number[]>;
}

/** What one kind of deed does. Each part is optional, and they run in this order. */
export interface DeedRule<Done extends Deed> {
  takes?(deed: Done): Choice[];
  check?(deed: Done, casting: Casting, world: RuleContext): Refusal | undefined;
  /** The chance that the caster's own throw passes, if `find` will call for one. */
  chance?(deed: Done, casting: Casting, world: RuleContext): number | undefined;
  find?(deed: Done, casting: Casting, world: RuleContext): Omit<Findings, 'rolled'>;
  /** What only the Judge learns. */
  secret?(casting: Casting, world: RuleContext): { falseAnswer: number };
  /** Says whether it changed anything. */
  apply?(deed: Done, to: Pick<Fate, 'character' | 'saved'>, worked: WorkedSpell, world: RuleContext): boolean;
}

function isSo(fact: CastingFact, { caster, unwilling, choices }: Casting, subject: string): boolean {
  switch (fact) {
    case 'caster':
      return subject === caster;
    case 'unwilling':
      return unwilling;
    case 'accustomed':
      return subject === caster || choices.accustomed === true;
    case 'flammable':
      return choices.flammable === true;
    case 'outer':
      return choices.outer?.includes(subject) === true;
    default:
      return fact === `${choices.wind ?? 'average'}-wind`;
  }
}

/** The choices by which the facts that a deed asks about are given. */
export function choicesBehind({ when, unless }: Deed): Choice[] {
  const isAsked = (choice: Choice) => [when, unless].some((fact) => fact?.endsWith(choice));
  return (['accustomed', 'flammable', 'outer', 'wind'] as const).filter(isAsked);
}

/** A fact about one target may be so of someone whom Leyline does not keep, so its deeds are always rolled for. */
export function deedsCalledFor(casting: Casting): Deed[] {
  const mayBe = (fact: CastingFact | undefined, so: boolean) =>
    fact === undefined || ['caster', 'accustomed', 'outer'].includes(fact) || isSo(fact, casting, '') === so;
  return casting.spell.effects.filter(({ when, unless }) => mayBe(when, true) && mayBe(unless, false));
}

export function circumstancesOf(deeds: readonly Deed[]): string[] {
  return deeds.flatMap(({ kind, by = [] }) => (kind === 'dispel' ? [...by, 'dispelling'] : by));
}

export function isMeantFor({ when, unless, by = [] }: Deed, subject: Character, casting: Casting): boolean {
  const holds = (fact: CastingFact) => isSo(fact, casting, subject.id);
  return (!when || holds(when)) && !(unless && holds(unless)) && !isImmune(subject, by);
}

/** All that taking effect will ask of a target, for what must know beforehand. */
export function canTouch(deed: Deed, target: Character, casting: Casting): boolean {
  const influences = influencesOn(target);
  const isBeyond =
    target.retired || isWarded(influences, casting.spell.level, circumstancesOf(deedsCalledFor(casting)));
  return !isBeyond && isEligible(deed, influences) && isMeantFor(deed, target, casting);
}
