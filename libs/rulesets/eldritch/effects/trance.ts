import { Activity, ActivityBegan, after, type Reaction } from '@leyline/kernel/public';
import { grants } from '@leyline/mechanics';
import { Value } from '@sinclair/typebox/value';
import type { Character } from '../characters/character.js';
import { afflict } from '../conditions/afflict.js';
import { formIn } from '../spells/doing/doing.js';
import { Spell } from '../spells/spell.js';
import { WorkingPlan } from '../spells/working.js';

/** The trance bars nothing, or it would break off the very work that it is part of. */
export const tranceReaction: Reaction<Character> = after(
  ActivityBegan,
  ({ after: { id }, data: { activityId, completesAt } }, world) => {
    const { plan } = world.get(Activity, activityId);
    if (!Value.Check(WorkingPlan, plan) || plan.lead !== id) return;
    const { spell } = plan;
    if (!formIn(world.get(Spell, spell), plan).inTrance) return;
    afflict(
      id,
      {
        condition: 'enchanted',
        cause: 'spell',
        spell,
        until: completesAt,
        hooks: [grants('helpless')],
        endsWhen: ['cast'],
      },
      world,
    );
  },
);
