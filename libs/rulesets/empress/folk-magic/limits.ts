import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { hexesOn } from '../sheet/effect.js';

const MOST_HEXES = 100;

export const HexLimits = Type.Object({
  net: Type.Integer({ description: 'All its hexes added up' }),
  benefit: Type.Integer({ description: 'The highest that the net may go' }),
  penalty: Type.Integer({ description: 'The furthest that it may go below 0' }),
});

export function hexLimits(bearer: Character): Static<typeof HexLimits> {
  const net = hexesOn(bearer).reduce((sum, { modifier }) => sum + modifier, 0);
  return { net, benefit: bearer.luck, penalty: 21 - bearer.luck };
}

export function hasRoomFor(bearer: Character, modifier: number): boolean {
  const { net, benefit, penalty } = hexLimits(bearer);
  return (
    hexesOn(bearer).length < MOST_HEXES &&
    (modifier > 0 ? net + modifier <= benefit : net + modifier >= -penalty)
  );
}
