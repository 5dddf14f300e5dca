import {
  defineTimedCommand,
  Field,
  field,
  idOf,
  oneOf,
  Optional,
  Refusal,
  refuse,
  ROUND,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Aim, Aiming, aimOf, castingOf, type Casting } from '../casting/aim.js';
import { SpellFizzled } from '../casting/events.js';
import { checkCasting, manifest, Manifestation, SPELL_DICE } from '../casting/manifest.js';
import { SpellOdds, spellOdds } from '../casting/odds.js';
import { checkPowers } from '../casting/readiness.js';
import { Character } from '../characters/character.js';
import { Spell } from '../spells/spell.js';
import { SpellReleased } from './events.js';
import { StoredSpell } from './focus.js';
import { checkSorcerer, focusInHand } from './possession.js';

class ReleaseSpell extends Aiming {
  @Field(field.actor) character!: string;
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.name, 'By default, the first in hand that holds the spell') focus?: string;
}

const ReleasePlan = Type.Object({
  caster: idOf(Character),
  focus: Type.String(),
  stored: StoredSpell,
  aim: Aim,
});
type ReleasePlan = Static<typeof ReleasePlan>;

function planned({ caster, stored, aim }: ReleasePlan, world: Scene): Casting {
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
    `${sorcerer.name} has no ${spell.name} in ${named ? 'that' : 'any'} focus. Send CastSpell with \`focus\` first.`,
  );
}

export const releaseSpell = defineTimedCommand({
  name: 'ReleaseSpell',
  summary: 'Lets a stored spell out of a focus in one round, at the power with which it was cast.',
  role: 'player',
  body: ReleaseSpell,
  rolls: SPELL_DICE,
  plan: ReleasePlan,
  result: Type.Object({
    outcome: oneOf(['cast', 'countered', 'lost']),
    power: Type.Integer(),
    saveDc: Type.Integer(),
    duration: Type.Integer({ description: 'Of the release. The spell’s own is in `parameters`' }),
    ...Manifestation.properties,
  }),
  odds: { schema: SpellOdds, of: (plan, world) => spellOdds(planned(plan, world), world) },

  begin(command, world) {
    const sorcerer = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const found =
      checkSorcerer(sorcerer) ?? checkPowers(sorcerer, world) ?? findStored(sorcerer, spell, command.focus);
    if (found instanceof Refusal) return found;
    const plan = { caster: sorcerer.id, ...found, aim: aimOf(command, sorcerer, spell) };
    return (
      checkCasting(planned(plan, world), world) ?? { participants: [sorcerer.id], duration: ROUND, plan }
    );
  },

  resolve(plan, world) {
    const { caster, focus, stored } = plan;
    const casting = planned(plan, world);
    const figures = { power: casting.power, saveDc: casting.saveDc, duration: ROUND };
    if (focusInHand(world.get(Character, caster), focus) instanceof Refusal) {
      world.record(Character, caster, SpellFizzled({ spell: stored.spell, outcome: 'lost' }));
      return { outcome: 'lost' as const, ...figures };
    }
    world.record(Character, caster, SpellReleased({ focus, spell: stored.spell }));
    return { ...manifest(casting, world), ...figures };
  },
});
