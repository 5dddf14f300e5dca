import {
  checkInPlay,
  clamp,
  counted,
  defineCommand,
  defineEvent,
  field,
  hinted,
  idOf,
  inWords,
  on,
  oneOf,
  optional,
  required,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { blowOf, type Blow } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { DEAD_AT, fullHitPoints, isDead, MOST_DAMAGE, MOST_HIT_POINTS } from '../sheet/hit-points.js';
import { scoreOf } from '../sheet/scores.js';
import { Spell } from '../spells/spell.js';
import { DAMAGE_TYPES } from '../terms/words.js';
import { effects } from './effects.js';
import { Health, healthOf, isHelpless } from './health.js';

const Why = Type.Object({
  cause: oneOf(['creation', 'judge', 'dying', 'aspect', 'constitution', 'spell']),
  spell: Type.Optional(idOf(Spell)),
  by: Type.Optional(Type.Array(term(), { description: 'What the damage was, such as fire' })),
  reason: Type.Optional(Type.String()),
});
type Why = Static<typeof Why>;

const DamageChanged = defineEvent(
  'DamageChanged',
  'The character was hurt or healed. Healing stops a character from dying; a new wound starts it again.',
  { change: Type.Integer(), total: Type.Integer(), ...Why.properties },
  {
    shownTo: { owner: ['change', 'total', 'cause', 'spell', 'by', 'dice'] },
    tell: ({ change, total, cause, spell, reason }, words) =>
      `${words.subject} ${change < 0 ? 'shed' : 'took'} ${counted(Math.abs(change), 'point')} of damage (${spell === undefined ? (reason ?? inWords(cause)) : words.name(Spell, spell)}), for a total of ${total}.`,
  },
);

export const damageReducers = [
  on(DamageChanged, (character: Character, { change, total, cause }) => ({
    ...character,
    damage: total,
    stable: cause === 'aspect' || change === 0 ? character.stable : change < 0,
  })),
];

/** Says whether it changed. A spell that changes nothing is recorded too, since its dice must be. */
export function setDamage(id: string, damage: number, why: Why, world: RuleContext): boolean {
  const total = clamp(damage, 0, MOST_DAMAGE);
  const change = total - world.get(Character, id).damage;
  if (change !== 0 || why.cause === 'spell')
    world.record(Character, id, DamageChanged({ change, total, ...why }));
  return change !== 0;
}

export function hurt(id: string, blow: Blow, why: Why, world: RuleContext): boolean {
  const points = effects.damageTaken(id, blow, world);
  const isHurt = setDamage(id, world.get(Character, id).damage + points, why, world);
  if (isHurt) effects.endOn(id, 'harmed', world);
  return isHurt;
}

export function heal(id: string, points: number, why: Why, world: RuleContext): boolean {
  return setDamage(id, world.get(Character, id).damage - Math.max(0, points), why, world);
}

/** Death is kept as hit points, so that it outlasts its cause. */
export function slay(id: string, why: Why, world: RuleContext): boolean {
  return setDamage(id, fullHitPoints(world.get(Character, id)) - DEAD_AT, why, world);
}

/** Follows every change of a sheet. No Constitution is death. */
export function succumb(id: string, world: RuleContext): void {
  const character = world.get(Character, id);
  // Effects that end in the same second end together, so the last of them decides.
  if (character.effects.some(({ until }) => until !== null && until <= world.now)) return;
  if (scoreOf(character, 'con') === 0 && !isDead(character)) slay(id, { cause: 'constitution' }, world);
  else if (character.effects.length > 0 && isHelpless(character, world.rules))
    effects.endOn(id, 'felled', world);
}

class AdjustDamage extends withFields({
  character: field.ref(Character),
  points: required(field.integer(-MOST_HIT_POINTS, MOST_HIT_POINTS), 'Below 0 to heal'),
  by: hinted(
    optional(
      field.listOf(field.word(DAMAGE_TYPES), DAMAGE_TYPES.length),
      'What the damage is, for effects to lessen',
    ),
    { title: 'Kind of harm' },
  ),
  reason: field.prose,
}) {}

export const adjustDamage = defineCommand({
  name: 'AdjustDamage',
  summary: 'Hurts or heals a character. One who falls below 0 hit points drops whatever it was doing.',
  presentation: {
    title: 'Hurt or heal',
    topic: 'Health',
    keywords: 'damage wound hit points hp',
    use: 'often',
    headlines: [
      ['Dead', 'bad', { condition: 'dead' }],
      ['Dying', 'bad', { condition: 'dying' }],
      ['Still standing', 'plain', { condition: 'standing' }],
      ['Down', 'warn'],
    ],
    leads: ['hitPoints', 'condition'],
  },
  role: 'judge',
  body: AdjustDamage,
  rolls: { absorb: { title: 'Damage absorbed', sides: 100, rare: true } },
  result: Health,
  decide({ character: id, points, by, reason }, world) {
    const refusal = checkInPlay(world.get(Character, id));
    if (refusal) return refusal;
    const why = { cause: 'judge' as const, reason };
    if (points > 0) hurt(id, blowOf(points, ...(by ?? [])), { ...why, ...(by && { by }) }, world);
    else heal(id, -points, why, world);
    return healthOf(world.get(Character, id), world.rules);
  },
});
