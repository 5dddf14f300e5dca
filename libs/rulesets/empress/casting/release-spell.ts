import {
  defineTimedCommand,
  field,
  hinted,
  idOf,
  oneOf,
  optional,
  quantity,
  Refusal,
  refuse,
  ROUND,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { castingBy } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Aim, Aiming, aimOf, castingOf, type Casting } from '../deeds/aim.js';
import { checkCasting, magic } from '../deeds/magic.js';
import { SpellReleased } from '../foci/events.js';
import { checkSorcerer, focusInHand } from '../foci/possession.js';
import { Character } from '../sheet/character.js';
import { StoredSpell } from '../sheet/focus.js';
import { Spell } from '../spells/spell.js';
import { fizzle, manifest, Manifestation, reportOf, SPELL_DICE, type Upshot } from './manifest.js';
import { SpellOdds, spellOdds } from './odds.js';

class ReleaseSpell extends withFields(Aiming, {
  character: field.actor,
  spell: field.refByName(Spell),
  focus: hinted(optional(field.name, 'By default, the first in hand that holds the spell'), {
    suggests: { from: 'character', list: 'foci', key: 'name' },
  }),
}) {}

const ReleasePlan = Type.Object({
  caster: idOf(Character),
  focus: Type.String(),
  stored: StoredSpell,
  aim: Aim,
});
type ReleasePlan = Static<typeof ReleasePlan>;

function released({ caster, stored, aim }: ReleasePlan, world: RuleContext): Casting {
  return castingOf(
    caster,
    world.get(Spell, stored.spell),
    { power: stored.power, level: stored.casterLevel },
    aim,
  );
}

function findStored(sorcerer: Character, spell: Spell, named: string | undefined) {
  const holding = sorcerer.foci.filter(({ spells }) => spells.some((each) => each.spell === spell.id));
  const name = named ?? (holding.find(({ inContact }) => inContact) ?? holding[0])?.name;
  const focus = name === undefined ? undefined : focusInHand(sorcerer, name);
  if (focus instanceof Refusal) return focus;
  const stored = focus?.spells.find((each) => each.spell === spell.id);
  if (focus && stored) return { focus: focus.name, stored };
  return refuse(
    'not-stored',
    `${sorcerer.name} has no ${spell.name} in ${named ? 'that' : 'any'} focus. Cast it into one first.`,
  ).pointingTo('CastSpell');
}

const fromFocus = castingBy(magic, {
  aim(command: ReleaseSpell, world): ReleasePlan | Refusal {
    const sorcerer = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const found = checkSorcerer(sorcerer) ?? findStored(sorcerer, spell, command.focus);
    return found instanceof Refusal
      ? found
      : { caster: sorcerer.id, ...found, aim: aimOf(command, sorcerer, spell) };
  },
  permit: (plan, world) => checkCasting(released(plan, world), world),
  throw(plan, world): Upshot<'cast' | 'countered' | 'lost'> {
    const { caster, focus, stored } = plan;
    const casting = released(plan, world);
    if (focusInHand(world.get(Character, caster), focus) instanceof Refusal)
      return fizzle('lost', casting, world);
    world.record(Character, caster, SpellReleased({ focus, spell: stored.spell }));
    return manifest(casting, world);
  },
});

export const releaseSpell = defineTimedCommand({
  name: 'ReleaseSpell',
  summary: 'Lets a stored spell out of a focus in one round, at the power with which it was cast.',
  presentation: {
    title: 'Release a stored spell',
    topic: 'Foci',
    keywords: 'cast focus',
    use: 'often',
    startsFrom: { character: { foci: true } },
    headlines: [
      ['The spell goes astray', 'warn', { outcome: 'cast', astray: true }, { 'SpellCast.*.astray': true }],
      ['The spell is released', 'good', { outcome: 'cast' }, { SpellCast: true }],
      ['The spell is countered', 'warn', { outcome: 'countered' }],
      ['The spell is lost', 'warn'],
    ],
    leads: ['fates'],
  },
  role: 'player',
  body: ReleaseSpell,
  doing: 'releasing a spell',
  withSpell: { doing: 'releasing', at: 'stored.spell' },
  needs: ['action', 'magic'],
  rolls: SPELL_DICE,
  plan: ReleasePlan,
  result: Type.Object({
    outcome: oneOf(['cast', 'countered', 'lost']),
    power: Type.Integer(),
    saveDc: Type.Integer(),
    duration: quantity('span', { description: 'Of the release. The spell’s own is in `parameters`' }),
    ...Manifestation.properties,
  }),
  odds: { schema: SpellOdds, of: (plan, world) => spellOdds(released(plan, world), world) },

  begin(command, world) {
    const plan = fromFocus.begin(command, world);
    return plan instanceof Refusal ? plan : { participants: [plan.caster], duration: ROUND, plan };
  },
  resolve(plan, world) {
    const { thrown, fates } = fromFocus.resolve(plan, world);
    return { ...reportOf(thrown, fates), duration: ROUND };
  },
});
