import {
  defineTimedCommand,
  Field,
  field,
  invalidField,
  Optional,
  Refusal,
  type Scene,
} from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { D20 } from '../characters/throws.js';
import { focusWithRoom } from '../foci/possession.js';
import { Spell } from '../spells/spell.js';
import { Aiming, aimOf } from './aim.js';
import { covenMembers, spendCoven } from './coven.js';
import { SPELL_DICE } from './manifest.js';
import { castingTime, LARGEST_ENERGY_DIE, priceOf, priceRow } from './price.js';
import { checkCanCast } from './readiness.js';
import {
  CastingOdds,
  castingOdds,
  CastingPlan,
  CastingReport,
  checkPlan,
  resolveCasting,
} from './resolution.js';
import { checkRestriction } from './restrict-spell.js';

class CastSpell extends Aiming {
  @Field(field.actor) character!: string;
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.name, 'A sorcerer stores the spell in this focus, to aim it later') focus?: string;
  @Optional(field.flag, 'Cast it with the coven that Coven Magic has gathered') coven?: boolean;
  @Optional(field.flag, 'What the Judge’s restriction on the spell needs is at hand')
  restrictionMet?: boolean;
  @Optional(field.flag, 'It is broken off, and so ruined') interrupted?: boolean;
}

function checkStoring(
  { targets, unwilling, choices, character }: CastSpell,
  focus: string,
  spell: Spell,
  world: Scene,
) {
  if (targets !== undefined || choices !== undefined || unwilling) {
    return invalidField(
      'focus',
      'goes without `targets`, `unwilling` and `choices`: give those to ReleaseSpell',
    );
  }
  const vessel = focusWithRoom(world.get(Character, character), focus, spell);
  return vessel instanceof Refusal ? vessel : undefined;
}

export const castSpell = defineTimedCommand({
  name: 'CastSpell',
  summary: 'Casts a spell: a sorcerer pays in time, a mystic in energy, and a coven in both.',
  role: 'player',
  body: CastSpell,
  rolls: { energy: LARGEST_ENERGY_DIE, save: D20, ...SPELL_DICE },
  plan: CastingPlan,
  result: CastingReport,
  odds: { schema: CastingOdds, of: castingOdds },

  begin(command, world) {
    const { focus = null, coven = false, interrupted = false } = command;
    const caster = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const members =
      checkCanCast(caster, spell, world) ??
      checkRestriction(caster, spell, command.restrictionMet) ??
      (coven ? covenMembers(caster, spell, world) : []);
    if (members instanceof Refusal) return members;

    const price = priceOf(spell, caster.level);
    const isMystic = caster.tradition === 'mystic';
    const duration = isMystic && !coven ? 0 : castingTime(priceRow(price, world.rules), world.rules);
    const aim = aimOf(command, caster, spell);
    const plan = {
      caster: caster.id,
      spell: spell.id,
      price,
      duration,
      aim,
      focus,
      drawsEnergy: isMystic || coven,
      interrupted,
    };
    const refusal =
      focus === null
        ? checkPlan(plan, [caster.id, ...members], world)
        : checkStoring(command, focus, spell, world);
    if (refusal) return refusal;
    if (coven) spendCoven(caster, world);
    return { participants: [caster.id, ...members], duration: interrupted ? 0 : duration, plan };
  },

  resolve: resolveCasting,

  interrupt(plan, world, participants) {
    resolveCasting({ ...plan, interrupted: true }, world, participants);
  },
});
