import {
  defineTimedCommand,
  field,
  hinted,
  invalidField,
  judgeOnly,
  oneOf,
  optional,
  quantity,
  rare,
  Refusal,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { castingBy, checkRetry, D20 } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Aiming, aimOf, castingOf, type Casting } from '../deeds/aim.js';
import { checkCasting, magic } from '../deeds/magic.js';
import { SpellStored } from '../foci/events.js';
import { focusWithRoom } from '../foci/possession.js';
import { Character } from '../sheet/character.js';
import { castingTime, LARGEST_ENERGY_DIE, priceOf, priceRow } from '../spells/price.js';
import { Spell } from '../spells/spell.js';
import { covenMembers, pooledMight, spendCoven } from './coven.js';
import { EnergyCost, NO_ENERGY, payEnergy } from './energy.js';
import { CastingRuined } from './events.js';
import {
  fizzle,
  manifest,
  Manifestation,
  reportOf,
  SPELL_DICE,
  unmanifested,
  type Upshot,
} from './manifest.js';
import { CastingOdds, castingOdds, CastingPlan, planned } from './plan.js';
import { checkKnows } from './repertoire.js';
import { checkRestriction } from './restrict-spell.js';

class CastSpell extends withFields(Aiming, {
  character: field.actor,
  spell: field.refByName(Spell),
  focus: hinted(optional(field.name, 'A sorcerer stores the spell in this focus, to aim it later'), {
    suggests: { from: 'character', list: 'foci', key: 'name' },
  }),
  coven: rare(optional(field.flag, 'Cast it with the coven that Coven Magic has gathered')),
  restrictionMet: judgeOnly(
    hinted(optional(field.flag, 'The Judge’s to say: what a restriction on the spell needs is at hand'), {
      title: 'The restriction is met',
      rare: true,
    }),
    false,
  ),
  interrupted: rare(optional(field.flag, 'It is broken off, and so ruined')),
}) {}

const CastingReport = Type.Object({
  outcome: oneOf(['cast', 'stored', 'ruined', 'countered', 'lost']),
  price: Type.Integer(),
  power: Type.Integer(),
  saveDc: Type.Integer(),
  duration: quantity('span', { description: 'Of the casting. The spell’s own is in `parameters`' }),
  ...EnergyCost.properties,
  ...Manifestation.properties,
});

function aim(command: CastSpell, world: RuleContext): CastingPlan | Refusal {
  const {
    focus = null,
    coven = false,
    interrupted = false,
    restrictionMet,
    targets,
    choices,
    unwilling,
  } = command;
  const caster = world.get(Character, command.character);
  const spell = world.get(Spell, command.spell);
  const members =
    checkKnows(caster, spell) ??
    (restrictionMet ? undefined : checkRestriction(caster, spell)) ??
    (coven ? covenMembers(caster, spell, world) : []);
  if (members instanceof Refusal) return members;
  if (focus !== null && (targets ?? choices ?? unwilling))
    return invalidField(
      'focus',
      'goes without `targets`, `unwilling` and `choices`: give those to ReleaseSpell',
    );

  const price = priceOf(spell, caster.level);
  const isMystic = caster.tradition === 'mystic';
  return {
    caster: caster.id,
    spell: spell.id,
    price,
    duration: isMystic && !coven ? 0 : castingTime(priceRow(price, world.rules), world.rules),
    aim: aimOf(command, caster, spell),
    focus,
    drawsEnergy: isMystic || coven,
    interrupted,
    ...(coven && { coven: members }),
  };
}

function permit(plan: CastingPlan, world: RuleContext): Refusal | undefined {
  const { caster, focus, duration, coven = [] } = plan;
  const [magician, spell] = [world.get(Character, caster), world.get(Spell, plan.spell)];
  if (focus !== null) {
    const vessel = focusWithRoom(magician, focus, spell);
    return vessel instanceof Refusal ? vessel : undefined;
  }
  // Nothing is refused for want of a power that the caller may not read.
  const atBest = pooledMight(caster, [caster, ...coven], world, () => Infinity);
  const tooSoon = duration === 0 ? checkRetry(magician, spell.id, world) : undefined;
  return tooSoon ?? checkCasting(castingOf(caster, spell, atBest, plan.aim), world);
}

/** The focus may have been broken or taken since the casting began. */
function store(name: string, casting: Casting, world: RuleContext): Upshot<'stored' | 'lost'> {
  const { caster, spell, power, level } = casting;
  const focus = focusWithRoom(world.get(Character, caster), name, spell);
  if (focus instanceof Refusal) return fizzle('lost', casting, world);
  const stored = { spell: spell.id, level: spell.level, power, casterLevel: level };
  world.record(Character, caster, SpellStored({ focus: focus.name, stored }));
  return unmanifested('stored', casting);
}

const afresh = castingBy(magic, {
  aim,
  permit,
  throw(plan, world, participants): Upshot<Static<typeof CastingReport>['outcome']> {
    const casting = planned(plan, participants, world);
    if (!plan.interrupted)
      return plan.focus === null ? manifest(casting, world) : store(plan.focus, casting, world);
    world.record(Character, plan.caster, CastingRuined({ cause: 'interruption' }));
    return unmanifested('ruined', casting);
  },
  takeToll: ({ spell, drawsEnergy, interrupted }, _, world, participants) =>
    drawsEnergy && !interrupted
      ? participants.map((id) => payEnergy(id, world.get(Spell, spell), world))
      : [],
});

export const castSpell = defineTimedCommand({
  name: 'CastSpell',
  summary: 'Casts a spell: a sorcerer pays in time, a mystic in energy, and a coven in both.',
  presentation: {
    title: 'Cast a spell',
    topic: 'Casting',
    keywords: 'magic coven store',
    use: 'often',
    startsFrom: { character: { spells: true }, spell: {} },
    headlines: [
      [
        'The spell is cast, and madness follows',
        'bad',
        { outcome: 'cast', madness: true },
        { SpellCast: true, 'LossSuffered.*.loss': 'madness' },
      ],
      ['The spell goes astray', 'warn', { outcome: 'cast', astray: true }, { 'SpellCast.*.astray': true }],
      ['The spell is cast', 'good', { outcome: 'cast' }, { SpellCast: true }],
      ['The spell is stored', 'good', { outcome: 'stored' }, { SpellStored: true }],
      ['The spell is countered', 'warn', { outcome: 'countered' }],
      ['The casting is ruined', 'bad', { outcome: 'ruined' }, { CastingRuined: true }],
      ['The spell is lost', 'warn'],
    ],
    leads: ['fates', 'fatigue', 'damage'],
  },
  role: 'player',
  body: CastSpell,
  doing: 'casting a spell',
  withSpell: { doing: 'casting' },
  needs: ['action', 'magic'],
  rolls: {
    ...SPELL_DICE,
    energy: { title: 'Energy roll', sides: LARGEST_ENERGY_DIE },
    save: { title: 'Save against the energy', sides: D20 },
  },
  plan: CastingPlan,
  result: CastingReport,
  odds: { schema: CastingOdds, of: castingOdds },
  begin(command, world) {
    const plan = afresh.begin(command, world);
    if (plan instanceof Refusal) return plan;
    const { caster, coven, duration, interrupted } = plan;
    if (coven) spendCoven(world.get(Character, caster), world);
    return { participants: [caster, ...(coven ?? [])], duration: interrupted ? 0 : duration, plan };
  },
  resolve(plan, world, participants) {
    const { thrown, fates, toll } = afresh.resolve(plan, world, participants);
    return {
      ...reportOf(thrown, fates),
      price: plan.price,
      duration: plan.duration,
      ...(toll?.[0] ?? NO_ENERGY),
    };
  },
  interrupt: (plan, world, participants) =>
    void afresh.resolve({ ...plan, interrupted: true }, world, participants),
});
