import {
  DAY,
  defineTimedCommand,
  field,
  hinted,
  nullable,
  optional,
  Refusal,
  ROUND,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { CASTING_ROLLS, castingByCheck, CastingReport, fizzle } from '../casting/attempt.js';
import { CASTING_ODDS } from '../casting/odds.js';
import { CastingBody, CastingPlan, checkWithinReach, planCasting } from '../casting/plan.js';
import { modifierOf } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { Cost, SpellStored } from '../vessels/events.js';
import { chargeOf, checkHandsFree, checkRoom, vesselOf } from '../vessels/holding.js';
import { TO_CAST } from '../vocabulary.js';
import { fashion } from './make-fetish.js';

export function fetishLife(caster: Character): number {
  return Math.max(1, modifierOf(caster, 'int')) * DAY;
}

export const FetishPlan = Type.Object({ ...CastingPlan.properties, fetish: nullable(term()) });
type FetishPlan = Static<typeof FetishPlan>;

/** Says whether there is a fetish to hang it in. */
export function hang({ caster: id, spell, fetish }: FetishPlan, world: RuleContext): boolean {
  if (fetish === null) return false;
  const caster = world.get(Character, id);
  const charge = chargeOf(world.get(Spell, spell), caster, world.now + fetishLife(caster));
  const charges = [...(vesselOf(caster, fetish)?.charges ?? []), charge];
  world.record(Character, id, SpellStored({ vessel: fetish, charges, spell }));
  return true;
}

class HangSpell extends withFields(CastingBody, {
  fetish: hinted(optional(field.id, 'By default, a new one is made for this spell alone'), {
    suggests: { from: 'character', list: 'vessels', key: 'id', label: ['name', 'kind', 'levels'] },
  }),
  takeTen: hinted(optional(field.flag, 'By default, yes. If not, the die is rolled'), {
    title: 'Take 10',
    rare: true,
    yesOrNo: true,
  }),
}) {}

const hanging = castingByCheck({
  aim(command: HangSpell, world): FetishPlan | Refusal {
    const { fetish = null, takeTen = true } = command;
    const casting = planCasting(
      command,
      { method: 'hanging', duration: ROUND, taken: takeTen ? 10 : null },
      world,
    );
    return casting instanceof Refusal ? casting : { ...casting, fetish };
  },
  permit: (plan, world) =>
    (plan.fetish === null
      ? checkHandsFree(world.get(Character, plan.caster))
      : checkRoom(plan, plan.fetish, 'fetish', world)) ?? checkWithinReach(plan, world),
  store: hang,
});

export const hangSpell = defineTimedCommand({
  name: 'HangSpell',
  summary: 'Casts a spell into a fetish for later, taking 10. The drain is paid now.',
  presentation: {
    title: 'Hang a spell',
    topic: 'Fetishes and potions',
    keywords: 'store fetish',
    use: 'often',
    startsFrom: { character: { spells: true }, spell: {} },
    headlines: [
      ['The spell is hung', 'good', { outcome: 'success' }],
      ['The caster balks', 'warn', { outcome: 'balked' }],
      ['The casting fails', 'bad'],
    ],
    leads: ['spell', 'failure', 'drain'],
  },
  role: 'player',
  body: HangSpell,
  doing: 'hanging a spell',
  withSpell: { doing: 'hanging' },
  alsoDoes: { CastSpell: true, MakeFetish: ({ fetish }) => fetish === undefined },
  needs: TO_CAST,
  rolls: CASTING_ROLLS,
  plan: FetishPlan,
  result: Type.Object({
    ...CastingReport.properties,
    fetish: term(),
    ...Type.Partial(Cost).properties,
  }),
  begin: hanging.begin,
  resolve(plan, world) {
    const { caster: character, spell, fetish } = plan;
    const into = fetish === null ? fashion({ character, spells: [spell] }, world) : { fetish };
    return { ...hanging.resolve({ ...plan, fetish: into.fetish }, world), ...into };
  },
  interrupt: fizzle,
  odds: CASTING_ODDS,
});
