import {
  defineCommand,
  field,
  hinted,
  invalidField,
  optional,
  rare,
  Refusal,
  thatApply,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { blowOf, type Blow } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { effects, isImmune, present } from '../effects/effects.js';
import { Present } from '../effects/innate.js';
import { Character, inPlay } from '../sheet/character.js';
import { HARMS } from '../words.js';
import { changeLoss, lossAmount, type LossCause } from './losses.js';

/** Returns the hit points lost. */
export function wound(id: string, blow: Blow, cause: LossCause, world: RuleContext): number {
  const lost = changeLoss(id, 'wounds', effects.damageTaken(id, blow, world), cause, world);
  if (lost > 0) effects.endOn(id, 'harmed', world);
  return lost;
}

class HarmCharacter extends withFields({
  character: field.ref(Character),
  wounds: optional(lossAmount, 'Hit points lost'),
  fatigue: optional(lossAmount, 'Toughness lost to fatigue'),
  damage: optional(lossAmount, 'Toughness lost to damage'),
  fire: rare(optional(field.flag, 'Short for `by` fire or heat')),
  metal: rare(optional(field.flag, 'Short for `by` a weapon of forged metal')),
  by: hinted(
    optional(
      field.listOf(field.word(HARMS), HARMS.length),
      'What does the harm. A missile is a javelin or less',
    ),
    { title: 'Kind of harm' },
  ),
  reason: optional(field.prose),
}) {}

export const harmCharacter = defineCommand({
  name: 'HarmCharacter',
  summary: 'Records harm from the game outside. Wounds or damage ruin a casting under way.',
  presentation: {
    title: 'Harm',
    topic: 'Health',
    keywords: 'hurt damage wound fatigue hit points hp',
    use: 'often',
    headlines: [['Harm is done', 'warn']],
    leads: ['wounds'],
  },
  role: 'judge',
  body: HarmCharacter,
  rolls: { absorb: { title: 'Damage absorbed', sides: 100, rare: true } },
  result: Type.Object({
    wounds: Type.Integer({ description: 'Those taken, after wards and marks' }),
    present: Present,
  }),
  decide(
    { character: id, wounds = 0, fatigue = 0, damage = 0, by = [], fire = false, metal = false, reason },
    world,
  ) {
    if (wounds + fatigue + damage === 0)
      return invalidField('wounds', 'or fatigue or damage must be at least 1');
    const victim = inPlay(id, world);
    if (victim instanceof Refusal) return victim;
    const cause: LossCause = { cause: 'harm', ...(reason && { reason }) };
    const means = [...by, ...thatApply([fire && 'fire', metal && 'metal'])];
    if (!isImmune(victim, means)) {
      changeLoss(id, 'fatigue', fatigue, cause, world);
      if (changeLoss(id, 'damage', damage, cause, world) > 0) effects.endOn(id, 'harmed', world);
    }
    const taken = wound(id, blowOf(wounds, ...means), cause, world);
    return { wounds: taken, present: present(world.get(Character, id)) };
  },
});
