import type { RuleContext } from '@leyline/kernel/public';
import { diceFor, isEligible, rollAmount, rollDice, rollSeconds, effectLifecycle } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import type { Later } from '../characters/later.js';
import { afflict, destroyCorpse, kill } from '../conditions/afflict.js';
import { become, passCentury, saveToEnd, takeHold } from '../conditions/course.js';
import { effects } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { changeScore } from '../conditions/scores.js';
import { recharge } from '../conditions/spellward.js';
import { changeCorruption } from '../corruption/corruption.js';
import { harm, heal } from '../health/hit-points.js';
import { isAbsent } from '../places/residents.js';
import { completeAtonement } from './atonement.js';
import { unswap } from './body-swap.js';
import { searches } from './contact.js';

function secondsAtWork(id: string, world: RuleContext): number {
  const { activity } = world.get(Character, id);
  if (!activity || !world.rules.ruleset.commands.get(activity.command)?.needs?.includes('magic')) return 0;
  return world.now - activity.startedAt;
}

/** Does one thing that an effect calls for. The effect may be over by now. */
export function perform(deed: Later, id: string, effect: Effect, world: RuleContext): void {
  const current = effects.current(id, effect, world);
  if (deed.save === (current ? 'made' : 'failed')) return;
  const { cause, spell, level = 1 } = effect;
  const source = {
    cause: cause === 'madness' ? 'spell' : cause,
    ...(spell !== undefined && { spell }),
  } as const;
  const dice = (purpose: string) => diceFor(Character, id, purpose, world);
  const isPresent = !isAbsent(world.get(Character, id));
  if ('unlessSaved' in deed && deed.unlessSaved) {
    const { versus, modifier = 0, by = [] } = deed.unlessSaved;
    if (!isPresent || throwSave(id, versus, { spell: modifier }, world, ['spell', ...by])) return;
  }

  switch (deed.kind) {
    case 'harm':
      if (isPresent) {
        const circumstances = ['spell', ...(deed.by ?? [])];
        harm(id, { ...rollDice(deed.amount, { level }, dice('damage')), circumstances }, source, world);
      }
      return;
    case 'heal':
      if (isPresent)
        heal(id, Math.max(0, rollAmount(deed.amount, { level }, dice('healing'))), source, world);
      return;
    case 'save':
      if (current) saveToEnd(deed, id, current, world);
      return;
    case 'lapse':
      if (
        secondsAtWork(id, world) <
        rollSeconds(deed.unlessWorking, { level }, dice('effect'), world.rules.calendar)
      )
        effects.end(id, effect, { ending: 'broken', reason: 'the work was left' }, world);
      return;
    case 'become':
      if (current) become(deed, id, current, world);
      return;
    case 'take-hold':
      if (current) takeHold(deed, id, current, world);
      return;
    case 'century':
      if (current) passCentury(id, current, world);
      return;
    case 'lay': {
      const { condition, lasts, curedBy: spells } = deed;
      const duration =
        lasts && Math.max(1, rollSeconds(lasts, { level }, dice('effect'), world.rules.calendar));
      afflict(id, { condition, ...source, duration, ...(spells && { cure: { spells } }) }, world);
      return;
    }
    case 'score':
      changeScore(id, deed.ability, deed.points, current ? 'spell' : 'cure', world);
      return;
    case 'corrupt':
      changeCorruption(id, deed.points, source, world);
      return;
    case 'die':
      if (isEligible(deed, effects.influencesOn(world.get(Character, id), world.rules)))
        kill(id, source, world);
      return;
    case 'search':
      if (current && !searches(id, deed.needs, world)) effects.end(id, current, { ending: 'ended' }, world);
      return;
    case 'recharge':
      if (current) recharge(id, current, world);
      return;
    case 'crumble':
      destroyCorpse(id, world);
      return;
    case 'atone':
      completeAtonement(id, effect, world);
      return;
    case 'swap-back':
      unswap(id, effect, world);
      return;
  }
}

export const { timer: effectTimer, reaction: effectReaction } = effectLifecycle(effects, perform);
