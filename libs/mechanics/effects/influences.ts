import { modifiersOf, type Modifier } from '@leyline/kernel/public';
import { sumOf, type Rolled } from '../amounts.js';
import { applies, type Hook, type HookOf } from './hooks.js';

/** Whatever speaks through hooks: an effect that a character bears, or something that it is, such as an elf. */
export interface Influence {
  /** Names it among a throw's modifiers. */
  readonly source: string;
  readonly hooks: readonly Hook[];
  /** For one that bars. It follows "Baldur is". */
  readonly told?: string;
  readonly until?: number | null;
}

/** Those of one kind, in the order of their influences. */
export function hooksOf<Kind extends Hook['kind']>(
  influences: readonly Influence[],
  kind: Kind,
): [hook: HookOf<Kind>, from: Influence][] {
  const isWanted = (hook: Hook): hook is HookOf<Kind> => hook.kind === kind;
  const found: [HookOf<Kind>, Influence][] = [];
  for (const influence of influences) {
    for (const hook of influence.hooks) if (isWanted(hook)) found.push([hook, influence]);
  }
  return found;
}

export function ranksOf(influences: readonly Influence[], trait: string): number {
  return hooksOf(influences, 'grant').reduce(
    (sum, [hook]) => sum + (hook.trait === trait ? (hook.ranks ?? 1) : 0),
    0,
  );
}

export function hasTrait(influences: readonly Influence[], trait: string): boolean {
  return ranksOf(influences, trait) > 0;
}

/** One for each source that makes a difference. */
export function modifiersTo(
  influences: readonly Influence[],
  thrown: string,
  circumstances: readonly string[] = [],
): Modifier[] {
  const sums = new Map<string, number>();
  for (const [hook, { source }] of hooksOf(influences, 'throw')) {
    if (hook.to.includes(thrown) && applies(hook, circumstances))
      sums.set(source, (sums.get(source) ?? 0) + hook.add);
  }
  return modifiersOf(Object.fromEntries(sums));
}

const share = (points: number, percent = 100) => Math.floor((points * percent) / 100);

/** A score is never written by an effect, so ending one gives back just what it took. The order: set, scale, add. */
export function scoreWith(influences: readonly Influence[], score: string, base: number): number {
  const hooks = hooksOf(influences, 'score').flatMap(([hook]) => (hook.score === score ? hook : []));
  const set = hooks.reduce((value, { becomes }) => becomes ?? value, base);
  const scaled = hooks.reduce(
    (value, { percent, roundsUp }) => (roundsUp ? -share(-value, percent) : share(value, percent)),
    set,
  );
  return hooks.reduce((value, { add = 0 }) => value + add, scaled);
}

/** What is added to a score, for a Judge who states the sum and means the base. */
export function shiftOf(influences: readonly Influence[], score: string): number {
  return hooksOf(influences, 'score').reduce(
    (sum, [hook]) => sum + (hook.score === score ? (hook.add ?? 0) : 0),
    0,
  );
}

export function isWarded(
  influences: readonly Influence[],
  spellLevel: number,
  circumstances: readonly string[],
): boolean {
  return hooksOf(influences, 'ward').some(
    ([hook]) => spellLevel <= (hook.upToLevel ?? spellLevel) && applies(hook, circumstances),
  );
}

/** Damage on its way to someone. */
export interface Blow extends Rolled {
  /** Such as `fire` and `spell`. */
  readonly circumstances: readonly string[];
  /** What a save has left of it. */
  readonly percent?: number;
  /** What something has turned aside, once all else is counted. */
  readonly less?: number;
}

/** A blow whose dice, if it had any, are not known. */
export function blowOf(points: number, ...circumstances: string[]): Blow {
  return { faces: [], plus: points, circumstances };
}

/** The order: each die, the sum, the save, and the share that each hook leaves. Every step rounds down. */
export function damageFrom(influences: readonly Influence[], blow: Blow): number {
  if (sumOf(blow) <= 0) return 0;
  const hooks = hooksOf(influences, 'damage').flatMap(([hook]) =>
    applies(hook, blow.circumstances) ? hook : [],
  );
  const perDie = hooks.reduce((sum, hook) => sum + (hook.perDie ?? 0), 0);
  const rolled = sumOf({ ...blow, faces: blow.faces.map((face) => Math.max(1, face + perDie)) });
  const dealt = Math.max(
    0,
    hooks.reduce((sum, { add = 0 }) => sum + add, rolled),
  );
  const left = hooks.reduce((points, { percent }) => share(points, percent), share(dealt, blow.percent));
  return Math.max(0, left - (blow.less ?? 0));
}
