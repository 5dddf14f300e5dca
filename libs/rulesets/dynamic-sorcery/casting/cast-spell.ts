import { defineTimedCommand, optional, ROUND, withFields } from '@leyline/kernel/public';
import { subjectsField } from '@leyline/mechanics';
import { TO_CAST } from '../vocabulary.js';
import { CASTING_ROLLS, castingByCheck, CastingReport, fizzle } from './attempt.js';
import { CASTING_ODDS } from './odds.js';
import { CastingBody, CastingPlan, planCasting } from './plan.js';

export class AimedBody extends withFields(CastingBody, {
  subjects: optional(subjectsField, 'Those whom it is cast on'),
}) {}

export const castSpell = defineTimedCommand({
  name: 'CastSpell',
  summary: 'Casts a known spell in one round, with a Spellcraft check, and pays its drain.',
  presentation: {
    title: 'Cast a spell',
    topic: 'Casting',
    keywords: 'magic drain',
    use: 'often',
    startsFrom: { character: { spells: true }, spell: {} },
    headlines: [
      ['The spell is cast', 'good', { outcome: 'success' }],
      ['The caster balks', 'warn', { outcome: 'balked' }],
      ['The casting fails', 'bad'],
    ],
    leads: ['spell', 'failure', 'drain', 'subjects'],
  },
  role: 'player',
  body: AimedBody,
  doing: 'casting a spell',
  withSpell: { doing: 'casting' },
  needs: TO_CAST,
  rolls: CASTING_ROLLS,
  plan: CastingPlan,
  result: CastingReport,
  ...castingByCheck({
    aim: (command: AimedBody, world) => planCasting(command, { method: 'dynamic', duration: ROUND }, world),
  }),
  interrupt: fizzle,
  odds: CASTING_ODDS,
});
