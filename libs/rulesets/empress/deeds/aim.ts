import {
  field,
  idOf,
  invalid,
  invalidField,
  judgeOnly,
  oneOf,
  optional,
  quantity,
  rare,
  refuse,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { HIGHEST_SCORE } from '../abilities.js';
import { Character } from '../sheet/character.js';
import type { Might } from '../spells/measure.js';
import { saveDcOf } from '../spells/price.js';
import { parametersOf, type Parameters, type Spell } from '../spells/spell.js';

const MOST_TARGETS = 50;
export const LARGEST_SEANCE = 1000;
const WINDS = ['still', 'average', 'strong'] as const;
export const SPECIFICITIES = ['low', 'medium', 'high'] as const;

const Choices = Type.Partial(
  Type.Object({
    skill: Type.String(),
    adept: Type.String(),
    object: Type.String(),
    condition: Type.String(),
    specificity: oneOf(SPECIFICITIES),
    duration: quantity('span'),
    wind: oneOf(WINDS),
    flammable: Type.Boolean(),
    accustomed: Type.Boolean(),
    ailment: Type.String(),
    number: Type.Integer(),
    destination: Type.String(),
    participants: Type.Integer(),
    opposingSpirit: Type.Integer(),
    outer: Type.Array(idOf(Character)),
    saveBonus: quantity('modifier'),
    toughness: Type.Integer(),
    dexterity: Type.Integer(),
  }),
);
type Choices = Static<typeof Choices>;

export type Choice = keyof Choices;

const characters = field.listOf(field.ref(Character), MOST_TARGETS);

class GivenChoices
  extends withFields({
    skill: optional(field.name, 'Ancient wisdom: the skill'),
    adept: optional(field.name, 'Ancient wisdom: who, now dead, had it'),
    object: optional(field.name, 'Hidden pocket: what is stowed'),
    condition: optional(field.name, 'Lucky charm, Implant suggestion: when it works. Binding oath: the oath'),
    specificity: optional(
      field.word(SPECIFICITIES),
      'Lucky charm: how narrow the condition is. By default, low',
    ),
    duration: optional(field.integer(1, 1_000_000_000, 'span'), 'Lucky charm: how long its condition holds'),
    wind: judgeOnly(optional(field.word(WINDS), 'Create mist. By default, average')),
    flammable: judgeOnly(optional(field.flag, 'Ignite: the target’s clothes catch')),
    accustomed: judgeOnly(optional(field.flag, 'Enlarge: the target is used to it')),
    ailment: optional(field.name, 'Miraculous healing: the injury. By default, the least severe'),
    number: optional(
      field.integer(1, Number.MAX_SAFE_INTEGER),
      'Dispel curse: the number of the effect or hex',
    ),
    destination: optional(field.name, 'Teleportation gate: where to'),
    participants: optional(field.integer(1, LARGEST_SEANCE), 'Seance: how many sit, the caster included'),
    opposingSpirit: judgeOnly(
      optional(field.integer(-100, 100), 'Banish demon: the demon’s Spirit modifier'),
    ),
    outer: judgeOnly(optional(characters, 'Summon meteor: the targets who are in the outer ring')),
    saveBonus: judgeOnly(
      optional(
        field.integer(-100, 100, 'modifier'),
        'Added to each target’s save, as for a mind that is somewhat alien',
      ),
    ),
    toughness: judgeOnly(optional(field.integer(1, HIGHEST_SCORE), 'Polymorph: of the new form')),
    dexterity: judgeOnly(optional(field.integer(1, HIGHEST_SCORE), 'Polymorph: of the new form')),
  })
  implements Choices {}

/** What a caster decides as a spell takes effect. */
export class Aiming extends withFields({
  targets: optional(
    characters,
    'Those in Leyline whom it touches. By default the caster, for a friendly spell',
  ),
  unwilling: rare(
    optional(field.flag, 'The targets resist a spell that they might welcome, such as Enlarge'),
  ),
  choices: rare(optional(field.nested(GivenChoices), 'What some spells leave open')),
}) {}

export const Aim = Type.Object({
  targets: Type.Array(idOf(Character)),
  unwilling: Type.Boolean(),
  choices: Choices,
});
export type Aim = Static<typeof Aim>;

/** One spell about to take effect. */
export interface Casting extends Aim, Might {
  readonly caster: string;
  readonly spell: Spell;
  readonly saveDc: number;
  readonly parameters: Parameters;
}

export function aimOf({ targets, unwilling = false, choices }: Aiming, caster: Character, spell: Spell): Aim {
  const chosen: [string, unknown][] = Object.entries(choices ?? {});
  const given = chosen.filter(([, choice]) => choice !== undefined);
  return {
    targets: [...new Set(targets ?? (spell.aim === 'friend' ? [caster.id] : []))],
    unwilling,
    choices: Object.fromEntries(given),
  };
}

export function castingOf(caster: string, spell: Spell, might: Might, aim: Aim): Casting {
  const { power, level } = might;
  return {
    ...aim,
    caster,
    spell,
    power,
    level,
    saveDc: saveDcOf(spell, power),
    parameters: parametersOf(spell, might),
  };
}

export function checkChoices({ spell, choices }: Casting, taken: readonly Choice[]): Refusal | undefined {
  const idle = Object.keys(choices).filter((given) => !taken.some((choice) => choice === given));
  const message = `is not a choice of ${spell.name}, which has ${[...new Set(taken)].join(', ') || 'none'}`;
  if (idle.length > 0) return invalid(idle.map((choice) => ({ path: `choices.${choice}`, message })));
  return undefined;
}

/** The first of the targets, as many as the spell reaches. */
export function withinReach({ caster, targets, parameters }: Casting): string[] {
  const { amount = MOST_TARGETS, unit } = parameters.area;
  if (!['individuals', 'allies', 'objects', 'spells', 'corpses'].includes(unit)) return targets;
  const counting = unit === 'allies' ? targets.filter((id) => id !== caster) : targets;
  return targets.filter((id) => counting.indexOf(id) < amount);
}

export function checkTargets(casting: Casting, world: RuleContext): Refusal | undefined {
  const { caster, spell, targets, parameters } = casting;
  if (spell.aim === 'none' && targets.length > 0) {
    const wayOut = spell.hazards.length > 0 ? '; the Judge resolves its hazard for those who meet it' : '';
    return invalidField('targets', `must be left out: ${spell.name} is not cast on characters${wayOut}`);
  }
  if (withinReach(casting).length < targets.length) {
    const { amount = MOST_TARGETS } = parameters.area;
    return refuse('too-many-targets', `This ${spell.name} reaches ${amount} at most. Name fewer targets.`);
  }
  const magician = world.get(Character, caster);
  return targets.map((id) => checkConsent(id, magician, world)).find((refusal) => refusal !== undefined);
}
