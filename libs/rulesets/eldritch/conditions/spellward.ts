import { TURN, type RuleContext } from '@leyline/kernel/public';
import { damageFrom, sumOf, type Blow } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Effect, Spellward } from '../characters/effect.js';
import { ELEMENTS } from '../words/magic.js';
import { effects } from './effects.js';

const LAYER_DIE = 4;
const MAGICAL: readonly string[] = ['spell', ...ELEMENTS, 'acid', 'cold', 'electricity'];

/** By character, what wards have already given against one thing. A zone spends its layers once for all in it. */
export type Given = Map<string, number>;

/** The spellward of which an effect is the whole or a part, and who bears its layers. */
export function wardOf(id: string, effect: Effect, world: RuleContext) {
  const { carriedBy: keeper = id, number } = effect;
  const { retired, effects: borne } = world.get(Character, keeper);
  const whole = borne?.find((each) =>
    keeper === id
      ? each.number === number
      : each.carries?.some((carried) => carried.bearer === id && carried.number === number),
  );
  return whole?.spellward && !retired ? { keeper, whole, terms: whole.spellward } : undefined;
}

/** The oldest that has a layer left. */
function wardOver(id: string, world: RuleContext) {
  return effects
    .borneBy(id, world)
    .map((effect) => wardOf(id, effect, world))
    .find((ward) => ward?.whole.pool);
}

/** A permanent ward outlasts its layers, and has a step to take for as long as it lacks any. */
function leave(keeper: string, ward: Effect, pool: number, world: RuleContext): void {
  if (pool === 0 && ward.until !== null) {
    effects.end(keeper, ward, { ending: 'used' }, world);
    return;
  }
  const [step = { at: world.now + TURN, every: TURN, does: [{ kind: 'recharge' as const }] }] =
    ward.course ?? [];
  const course = ward.until === null && pool < (ward.fullPool ?? 0) ? [step] : [];
  effects.change(keeper, { ...ward, pool, course }, pool < (ward.pool ?? 0) ? 'drawn' : 'renewed', world);
}

export function recharge(id: string, ward: Effect, world: RuleContext): void {
  const { pool = 0, fullPool = 0, spellward } = ward;
  leave(id, ward, Math.min(fullPool, pool + (spellward?.regains ?? 0)), world);
}

/** Says whether there was a ward to make permanent. */
export function perpetuate(id: string, world: RuleContext): boolean {
  const passing = effects.borneBy(id, world).filter((each) => each.until !== null && wardOf(id, each, world));
  for (const effect of passing) leave(id, { ...effect, until: null }, effect.pool ?? 0, world);
  return passing.length > 0;
}

/** Spends layers for as long as another is wanted, and gives the sum of their dice. */
function spend(
  id: string,
  wants: (terms: Spellward, layers: number, sum: number) => boolean,
  world: RuleContext,
  given?: Given,
): number {
  const known = given?.get(id);
  const ward = wardOver(id, world);
  if (known !== undefined || !ward) return known ?? 0;
  const { keeper, whole, terms } = ward;
  const { pool = 0, carries = [] } = whole;
  let [layers, sum] = [0, 0];
  for (; layers < pool && wants(terms, layers, sum); layers++)
    sum += world.roll(Character, keeper, 'absorb', LAYER_DIE);
  if (layers === 0) return 0;
  for (const sheltered of [keeper, ...carries.map(({ bearer }) => bearer)]) given?.set(sheltered, sum);
  leave(keeper, whole, pool - layers, world);
  return sum;
}

const isMagical = (circumstances: readonly string[]) => circumstances.some((each) => MAGICAL.includes(each));

export function wardAddsToSave(
  id: string,
  circumstances: readonly string[],
  world: RuleContext,
  given?: Given,
): number {
  return isMagical(circumstances) ? spend(id, ({ onSave }, layers) => layers < onSave, world, given) : 0;
}

export function wardTakesFrom(id: string, blow: Blow, world: RuleContext, given?: Given): number {
  if (!isMagical(blow.circumstances)) return 0;
  const due = () => damageFrom(effects.influencesOn(world.get(Character, id), world.rules), blow);
  const wants = ({ damagePerLayer }: Spellward, layers: number, sum: number) =>
    damagePerLayer ? layers < Math.floor(sumOf(blow) / damagePerLayer) : sum < due();
  return spend(id, wants, world, given);
}

/** Against a dispeller of that level. */
export function wardAddsToLevel(id: string, level: number, world: RuleContext, given?: Given): number {
  const wants = ({ onSave, levelsPerLayer }: Spellward, layers: number) =>
    layers < (levelsPerLayer ? Math.floor(level / levelsPerLayer) : onSave);
  return spend(id, wants, world, given);
}
