import { defineTimedCommand, Refusal, ROUND } from '@leyline/kernel';
import { attempt, CASTING_ROLLS, CastingReport, fizzle } from './attempt.js';
import { Casting, CastingOrder, planCasting } from './casting.js';
import { CastingOdds, castingOdds } from './odds.js';

export const castSpell = defineTimedCommand({
  name: 'CastSpell',
  summary: 'Casts a known spell in one round, with a Spellcraft check, and pays its drain.',
  role: 'player',
  body: CastingOrder,
  rolls: CASTING_ROLLS,
  plan: Casting,
  result: CastingReport,
  begin(command, world) {
    const plan = planCasting(command, { method: 'dynamic', duration: ROUND }, world);
    return plan instanceof Refusal ? plan : { participants: [plan.caster], duration: plan.duration, plan };
  },
  resolve: (plan, world) => attempt(plan, world),
  interrupt: fizzle,
  odds: { schema: CastingOdds, of: (plan, world) => castingOdds(plan, world) },
});
