import {
  Field,
  field,
  idOf,
  modifiersOf,
  nullable,
  oneOf,
  Optional,
  Refusal,
  refuse,
  totalOf,
  type Modifier,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { checkTrained, skillModifiers } from '../characters/checks.js';
import { checkAble } from '../health/conditions.js';
import { dcFor, energyFor, Spell } from '../spells/spell.js';
import { strainOf } from './overcasting.js';

export const METHODS = ['dynamic', 'hanging', 'charging', 'memorizing', 'ritual'] as const;

/** One casting by any method, as it was settled when it began. */
export const Casting = Type.Object({
  caster: idOf(Character),
  spell: idOf(Spell),
  method: oneOf(METHODS),
  dc: Type.Integer(),
  energy: Type.Integer(),
  duration: Type.Integer(),
  taken: nullable(Type.Integer(), { description: 'The 10 or 20 that stands in for the die' }),
  extraTime: Type.Integer(),
  overcastWounds: Type.Integer(),
  ownEnergy: Type.Boolean(),
});
export type Casting = Static<typeof Casting>;

export class CastingOrder {
  @Field(field.actor) character!: string;
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.flag, 'Pay with health, and spare any stored energy') ownEnergy?: boolean;
}

interface Manner extends Pick<Casting, 'method' | 'duration'>, Partial<Pick<Casting, 'taken' | 'extraTime'>> {
  readonly energyTimes?: number;
  /** It need not be known, and its DC is that of half its level. */
  readonly fromBook?: boolean;
}

export function planCasting(
  order: Pick<CastingOrder, 'character' | 'spell' | 'ownEnergy'>,
  manner: Manner,
  world: Scene,
): Casting | Refusal {
  const caster = world.get(Character, order.character);
  const spell = world.get(Spell, order.spell);
  const { method, duration, taken = null, extraTime = 0, energyTimes = 1, fromBook = false } = manner;
  const strain =
    checkAble(caster) ?? checkTrained(caster, 'spellcraft') ?? strainOf(caster, spell, world.rules);
  if (strain instanceof Refusal) return strain;
  if (!fromBook && !caster.spells.includes(spell.id)) {
    return refuse('not-in-repertoire', `${caster.name} does not know ${spell.name}. Send LearnSpell first.`);
  }
  return {
    caster: caster.id,
    spell: spell.id,
    method,
    dc: dcFor(fromBook ? Math.floor(spell.level / 2) : spell.level) + strain.extraDc,
    energy: energyFor(spell.level) * energyTimes * strain.energyTimes,
    duration,
    taken,
    extraTime,
    overcastWounds: strain.hitPoints,
    ownEnergy: order.ownEnergy ?? false,
  };
}

export function castingModifiers(
  { caster: id, method, extraTime }: Casting,
  world: Scene,
  aid = 0,
): Modifier[] {
  const caster = world.get(Character, id);
  const strained = method !== 'memorizing' && caster.memorized.some(({ fromBook }) => fromBook);
  return [
    ...skillModifiers(caster, 'spellcraft', world.rules),
    ...modifiersOf({ 'memorized-spells': strained ? -2 : 0, 'extra-time': extraTime, assistants: aid }),
  ];
}

/** No one takes 10 or 20 on a check that is then sure to fail. */
export function checkWithinReach(casting: Casting, world: Scene, aid = 0): Refusal | undefined {
  const { taken, dc } = casting;
  const best = (taken ?? Infinity) + totalOf(castingModifiers(casting, world, aid));
  if (best >= dc) return undefined;
  const wayOut =
    casting.method === 'ritual' ? 'Bring more assistants.' : 'Send takeTen: false to roll, or use a ritual.';
  return refuse('beyond-reach', `The check would come to ${best} at best, against DC ${dc}. ${wayOut}`);
}
