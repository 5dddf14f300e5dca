import {
  after,
  defineCommand,
  field,
  refuse,
  withFields,
  type Reaction,
  type RuleContext,
} from '@leyline/kernel/public';
import { setDamage } from '../effects/damage.js';
import { effects } from '../effects/effects.js';
import { AspectEnded } from '../effects/events.js';
import { Health, healthOf } from '../effects/health.js';
import { Character } from '../sheet/character.js';
import { aspectOn } from '../sheet/effect.js';
import { fullHitPoints, hitPointsOf } from '../sheet/hit-points.js';

/** Wounds carry over from a borrowed body, unless they would fell one who was standing: then their proportion does. */
function damageAfter(ridden: Character): number {
  const { damage, maxHitPoints } = ridden;
  const left = hitPointsOf(ridden);
  if (left <= 0) return maxHitPoints - left;
  return damage < maxHitPoints
    ? damage
    : maxHitPoints - Math.ceil((maxHitPoints * left) / fullHitPoints(ridden));
}

function dismount(id: string, world: RuleContext): boolean {
  const ridden = effects.borneBy(id, world).find((effect) => 'aspect' in effect);
  return ridden !== undefined && effects.end(id, ridden, { ending: 'ended' }, world);
}

/** However a loa leaves, its body goes with it, and so do the vassals' aspects. */
export const loaLeaving: Reaction<Character> = after(AspectEnded, ({ before }, world) => {
  const { hitPoints = null, vassals = [] } = aspectOn(before) ?? {};
  if (hitPoints !== null) setDamage(before.id, damageAfter(before), { cause: 'aspect' }, world);
  for (const vassal of vassals) {
    if (aspectOn(world.get(Character, vassal))?.lentBy === before.id) dismount(vassal, world);
  }
});

class EndAspect extends withFields({ character: field.actor }) {}

export const endAspect = defineCommand({
  name: 'EndAspect',
  summary: 'Lets the loa leave a character, and any vassals with it.',
  presentation: {
    title: 'End the aspect',
    topic: 'Vaudin',
    keywords: 'loa dismiss',
    startsFrom: { character: { aspect: true } },
    headlines: [
      ['The loa leaves', 'plain', { condition: 'standing' }],
      ['The loa leaves a corpse', 'bad', { condition: 'dead' }],
      ['The loa leaves, and its host falls', 'bad'],
    ],
    leads: ['hitPoints', 'condition'],
  },
  role: 'player',
  body: EndAspect,
  needs: [],
  result: Health,
  decide({ character: id }, world) {
    if (!dismount(id, world))
      return refuse('not-ridden', `No loa is riding ${world.get(Character, id).name}.`);
    return healthOf(world.get(Character, id), world.rules);
  },
});
