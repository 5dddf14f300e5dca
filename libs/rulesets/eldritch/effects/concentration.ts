import type { Reaction, RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { conditionOf, type Effect } from '../characters/effect.js';
import { afflict } from '../conditions/afflict.js';
import { effects } from '../conditions/effects.js';
import { afterEnding } from '../conditions/events.js';
import { causeOf, spellSeconds, type Casting } from './casting.js';
import { perform } from './perform.js';

const LAPSED = { ending: 'broken', reason: 'concentration ended' } as const;

/** The effects that a caster's concentration keeps up, each with its bearer. */
function sustainedBy(
  caster: string,
  { spell, sustains = [] }: Pick<Effect, 'spell' | 'sustains'>,
  world: RuleContext,
) {
  return sustains.flatMap((bearer) => {
    const { retired, effects: borne = [] } = world.get(Character, bearer);
    const kept = borne.filter((each) => !retired && each.sustainedBy === caster && each.spell === spell);
    return kept.map((effect) => ({ bearer, effect }));
  });
}

/** Follows a casting that has laid anything `sustained`. A caster concentrates on one spell at a time. */
export function concentrate(casting: Casting): void {
  const { caster, spell, tally, world } = casting;
  const bearers = [...new Set(tally.laid.map(({ bearer }) => bearer))];
  const sustains = bearers.filter(
    (id) => sustainedBy(caster, { spell: spell.id, sustains: [id] }, world).length > 0,
  );
  if (sustains.length === 0) return;
  const earlier = conditionOf(world.get(Character, caster), 'concentrating');
  if (earlier?.spell === spell.id) {
    const all = [...new Set([...(earlier.sustains ?? []), ...sustains])];
    effects.change(caster, { ...earlier, sustains: all }, 'renewed', world);
    return;
  }
  if (earlier) effects.end(caster, earlier, LAPSED, world);
  const duration = spellSeconds(casting) ?? undefined;
  afflict(
    caster,
    { condition: 'concentrating', ...causeOf(casting), dismissible: true, sustains, duration },
    world,
  );
}

function release(caster: string, concentration: Effect, world: RuleContext): void {
  for (const { bearer, effect } of sustainedBy(caster, concentration, world)) {
    const { sustainedBy: _, lingers, ...left } = effect;
    if (!lingers) effects.end(bearer, effect, LAPSED, world);
    else
      effects.change(
        bearer,
        { ...left, until: Math.min(left.until ?? Infinity, world.now + lingers) },
        'renewed',
        world,
      );
    for (const deed of effect.onLapse ?? []) perform(deed, bearer, effect, world);
  }
}

/** Concentration ends once its caster cannot act, or has nothing left to keep up. */
function review(caster: string, world: RuleContext): void {
  const character = world.get(Character, caster);
  const concentration = conditionOf(character, 'concentrating');
  if (!concentration?.sustains || character.retired) return;
  const isUnable = world.checkAble(caster, { needs: ['action'], byJudge: true }) !== undefined;
  if (isUnable || sustainedBy(caster, concentration, world).length === 0)
    effects.end(caster, concentration, LAPSED, world);
}

export const concentrationReactions: Reaction<Character>[] = [
  afterEnding((id, ended, world) => {
    if (ended.sustains) release(id, ended, world);
    if (ended.sustainedBy !== undefined) review(ended.sustainedBy, world);
  }),
  {
    react({ before, after }, world) {
      const hasChanged = before.effects !== after.effects || before.hitPoints !== after.hitPoints;
      if (hasChanged && conditionOf(after, 'concentrating')) review(after.id, world);
    },
  },
];
