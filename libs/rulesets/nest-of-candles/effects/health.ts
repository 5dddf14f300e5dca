import { oneOf, type WorldRules } from '@leyline/kernel/public';
import { barsTo } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { fallOf, hitPointsOf } from '../sheet/hit-points.js';
import { effects } from './effects.js';

export const HEALTHS = ['standing', 'disabled', 'helpless', 'dying', 'stable', 'dead'] as const;

export const Health = Type.Object({ hitPoints: Type.Integer(), condition: oneOf(HEALTHS) });

export function isHelpless(character: Character, rules: WorldRules): boolean {
  return barsTo(effects.influencesOn(character, rules), { needs: ['action'], byJudge: true }).length > 0;
}

export function healthOf(character: Character, rules: WorldRules): Static<typeof Health> {
  const hitPoints = hitPointsOf(character);
  const unbarred = hitPoints > 0 ? 'standing' : 'disabled';
  return {
    hitPoints,
    condition: fallOf(character) ?? (isHelpless(character, rules) ? 'helpless' : unbarred),
  };
}
