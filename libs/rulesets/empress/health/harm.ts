import { defineCommand, Field, field, invalidField, Optional, Refusal, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ruinCasting } from '../casting/ruin.js';
import { Character, inPlay } from '../characters/character.js';
import { Present, present } from '../characters/present.js';
import { isUnder } from '../effects/effect.js';
import { hasTrait } from '../marks/mark.js';
import { changeLoss, lossAmount, type LossCause } from './losses.js';

interface Blow {
  readonly wounds: number;
  readonly fire?: boolean;
  readonly metal?: boolean;
}

/** Returns the hit points lost. */
export function wound(id: string, { wounds, fire, metal }: Blow, cause: LossCause, world: Scene): number {
  const victim = world.get(Character, id);
  if (wounds === 0 || (fire && isUnder(victim, 'protection-from-fire'))) return 0;
  const lost = changeLoss(
    id,
    'wounds',
    wounds + (metal && hasTrait(victim, 'metal-bane') ? 1 : 0),
    cause,
    world,
  );
  ruinCasting(id, 'damage', world);
  return lost;
}

class HarmCharacter {
  @Field(field.ref(Character)) character!: string;
  @Optional(lossAmount, 'Hit points lost') wounds?: number;
  @Optional(lossAmount, 'Toughness lost to fatigue') fatigue?: number;
  @Optional(lossAmount, 'Toughness lost to damage') damage?: number;
  @Optional(field.flag, 'The wounds are from fire or heat') fire?: boolean;
  @Optional(field.flag, 'The wounds are from a weapon of forged metal') metal?: boolean;
  @Optional(field.prose) reason?: string;
}

export const harmCharacter = defineCommand({
  name: 'HarmCharacter',
  summary: 'Records harm from the game outside. Wounds or damage ruin a casting under way.',
  role: 'judge',
  body: HarmCharacter,
  result: Type.Object({
    wounds: Type.Integer({ description: 'Those taken, after wards and marks' }),
    present: Present,
  }),
  decide({ character: id, wounds = 0, fatigue = 0, damage = 0, fire, metal, reason }, world) {
    if (wounds + fatigue + damage === 0)
      return invalidField('wounds', 'or fatigue or damage must be at least 1');
    const victim = inPlay(id, world);
    if (victim instanceof Refusal) return victim;
    const cause: LossCause = { cause: 'harm', ...(reason && { reason }) };
    changeLoss(id, 'fatigue', fatigue, cause, world);
    if (changeLoss(id, 'damage', damage, cause, world) > 0) ruinCasting(id, 'damage', world);
    const taken = wound(id, { wounds, fire, metal }, cause, world);
    return { wounds: taken, present: present(world.get(Character, id)) };
  },
});
