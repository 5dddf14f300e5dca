import { AnyCharacter, idOf, nullable, objectShowing } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

const MOST_HEXES = 100;

export const Hex = objectShowing(['number', 'caster', 'modifier', 'situation', 'until', 'vessel'], {
  number: Type.Integer(),
  caster: idOf(AnyCharacter),
  modifier: Type.Integer({ description: 'Twice the Luck spent; below 0 for a curse' }),
  situation: Type.String({ description: 'What triggers it' }),
  until: nullable(Type.Integer(), { description: 'When it fades. Null if it is permanent' }),
  vessel: Type.Optional(Type.String({ description: 'The tattoo or object that holds a permanent hex' })),
});
export type Hex = Static<typeof Hex>;

export const HexLimits = Type.Object({
  net: Type.Integer({ description: 'All its hexes added up' }),
  benefit: Type.Integer({ description: 'The highest that the net may go' }),
  penalty: Type.Integer({ description: 'The furthest that it may go below 0' }),
});

interface Hexed {
  readonly luck: number;
  readonly hexes: readonly Hex[];
}

export function hexLimits({ luck, hexes }: Hexed): Static<typeof HexLimits> {
  return { net: hexes.reduce((net, { modifier }) => net + modifier, 0), benefit: luck, penalty: 21 - luck };
}

export function hasRoomFor(bearer: Hexed, modifier: number): boolean {
  const { net, benefit, penalty } = hexLimits(bearer);
  return (
    bearer.hexes.length < MOST_HEXES &&
    (modifier > 0 ? net + modifier <= benefit : net + modifier >= -penalty)
  );
}
