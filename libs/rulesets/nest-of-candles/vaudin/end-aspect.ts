import { defineCommand, Field, field, refuse, type Scene, type Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { fullHitPoints, Health, healthOf, hitPointsOf, setDamage } from '../characters/health.js';
import { AspectEnded } from './aspect-events.js';

/** Wounds carry over from a borrowed body, unless they would fell one who was standing: then their proportion does. */
function damageAfter(ridden: Character): number {
  const { damage, maxHitPoints } = ridden;
  const left = hitPointsOf(ridden);
  if (left <= 0) return maxHitPoints - left;
  return damage < maxHitPoints
    ? damage
    : maxHitPoints - Math.ceil((maxHitPoints * left) / fullHitPoints(ridden));
}

export function endAspectOf(id: string, world: Scene): void {
  const ridden = world.get(Character, id);
  const { aspect } = ridden;
  if (!aspect) return;
  world.record(Character, id, AspectEnded({ creature: aspect.creature }));
  setDamage(id, aspect.hitPoints === null ? ridden.damage : damageAfter(ridden), { cause: 'aspect' }, world);
  for (const vassal of aspect.vassals) {
    if (world.get(Character, vassal).aspect?.lentBy === id) endAspectOf(vassal, world);
  }
}

export const aspectTimer: Timer<Character> = {
  kind: 'aspect',
  due: ({ aspect }) => aspect?.until ?? null,
  fire: ({ id }, world) => endAspectOf(id, world),
};

class EndAspect {
  @Field(field.actor) character!: string;
}

export const endAspect = defineCommand({
  name: 'EndAspect',
  summary: 'Lets the loa leave a character, and any vassals with it.',
  role: 'player',
  body: EndAspect,
  result: Health,
  decide({ character: id }, world) {
    const { name, aspect } = world.get(Character, id);
    if (!aspect) return refuse('not-ridden', `No loa is riding ${name}.`);
    endAspectOf(id, world);
    return healthOf(world.get(Character, id));
  },
});
