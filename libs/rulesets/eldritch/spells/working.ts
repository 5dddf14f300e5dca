import {
  field,
  hinted,
  idOf,
  optional,
  plus,
  quantity,
  rare,
  refuse,
  ROUND,
  withFields,
  type Refusal,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { Aim, Aiming } from './aim.js';
import { formIn } from './doing/doing.js';
import type { SpellForm } from './reverses.js';
import { isRitual, Spell } from './spell.js';

export const CORRUPT_PURPOSE =
  'Grey magic wrongs a Lawful or sapient Neutral target who is not among the `subjects`';

/** What a command says of a spell, in whichever manner it is worked. */
export class Working extends withFields(Aiming, {
  spell: field.refByName(Spell),
  corruptPurpose: hinted(optional(field.flag, CORRUPT_PURPOSE), {
    title: 'For a corrupt purpose',
    rare: true,
  }),
  interrupted: rare(
    optional(field.flag, 'It is broken off: a ceremony is botched, and a spell or song wasted'),
  ),
}) {}

/** All that a spell needs in order to take effect, from whatever source. */
export const AimedPlan = Type.Object({
  lead: idOf(Character),
  spell: idOf(Spell),
  reversed: Type.Boolean(),
  ...Aim.properties,
});
export type AimedPlan = Static<typeof AimedPlan>;

export function aimedPlan(lead: string, { spell, reversed, aim }: SpellForm): AimedPlan {
  return { lead, spell: spell.id, reversed, ...aim };
}

/** A working, as settled when it begins. */
export const WorkingPlan = Type.Object({
  ...AimedPlan.properties,
  corruptPurpose: Type.Boolean(),
  interrupted: Type.Boolean(),
  duration: quantity('span'),
});
export type WorkingPlan = Static<typeof WorkingPlan>;

export function planOf(command: Omit<Working, 'spell'>, form: SpellForm, duration: number): WorkingPlan {
  const { character: lead, corruptPurpose = false, interrupted = false } = command;
  return plus(aimedPlan(lead, form), { corruptPurpose, interrupted, duration });
}

/** To cast or to sing. */
export function castingTime({ spell, reversed, aim }: SpellForm, rules: WorldRules): number {
  const { castingTime: time } = formIn(spell, { reversed, ...aim });
  return time ? rules.seconds({ [time.unit]: time.amount }) : ROUND;
}

export function checkNoRitual(spell: Spell): Refusal | undefined {
  if (!isRitual(spell)) return undefined;
  return refuse(
    'is-a-ritual',
    `${spell.name} is a ritual of level ${spell.level}. Only spells up to level 6 are cast or sung.`,
  );
}
