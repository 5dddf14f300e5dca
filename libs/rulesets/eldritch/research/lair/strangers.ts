import { abandonActivity, Activity, streamOf, type Reaction, type RuleContext } from '@leyline/kernel/public';
import { Value } from '@sinclair/typebox/value';
import type { Character } from '../../characters/character.js';
import { LairRitualHalted } from '../../places/events.js';
import { Place } from '../../places/place.js';
import { isAbsent } from '../../places/residents.js';
import { LairPlan } from './plan.js';
import { checkEmpty, hasCreatures } from './requirements.js';

/** The caster is freed, so as to slay, drive off or enlist those who came. */
function haltRituals(place: string, world: RuleContext): void {
  if (world.rules.pacing === 'instant') return;
  for (const { plan, completesAt } of world.tagged(Activity, streamOf(Place, place))) {
    if (completesAt === null || !Value.Check(LairPlan, plan)) continue;
    const caster = plan.project.character;
    if (!plan.allies || !checkEmpty(world.get(Place, place), caster, plan, world)) continue;
    abandonActivity(caster, world);
    world.record(
      Place,
      place,
      LairRitualHalted({ source: plan.source, caster, left: completesAt - world.now }),
    );
  }
}

const whereMet = (character: Character) => (isAbsent(character) ? undefined : character.residence?.place);

/** One comes by moving in, or by coming back to life there. */
export const strangerArriving: Reaction<Character> = {
  react({ before, after }, world) {
    const place = whereMet(after);
    if (place !== undefined && place !== whereMet(before)) haltRituals(place, world);
  },
};

export const creaturesArriving: Reaction<Place> = {
  react({ before, after }, world) {
    if (hasCreatures(after) && !hasCreatures(before)) haltRituals(after.id, world);
  },
};
