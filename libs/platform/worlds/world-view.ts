import { dateAt, GameDate, WorldSettings, type Head } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

const { tables, ...shown } = WorldSettings.properties;

export const WorldView = Type.Object(
  {
    id: Type.String(),
    incarnation: Type.Optional(
      Type.Integer({
        description: 'Only if a deleted world had this id: a number that is greater for each later one',
      }),
    ),
    ...shown,
    replacedTables: Type.Array(Type.String(), { description: tables.description }),
    time: Type.Integer(),
    date: GameDate,
    position: Type.Integer(),
    rulesetMissing: Type.Optional(
      Type.Literal(true, { description: 'In the list: it is unavailable, as the server lacks its ruleset' }),
    ),
  },
  { title: 'World' },
);
export type WorldView = Static<typeof WorldView>;

export function worldView(
  { id, incarnation }: { readonly id: string; readonly incarnation: number },
  { tables, ...settings }: WorldSettings,
  { time, position }: Head,
): WorldView {
  return {
    id,
    ...(incarnation > 0 && { incarnation }),
    ...settings,
    replacedTables: Object.keys(tables),
    time,
    date: dateAt(time, settings.calendar),
    position,
  };
}
