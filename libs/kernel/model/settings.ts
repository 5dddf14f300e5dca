import { Type, type Static } from '@sinclair/typebox';
import { Optional } from '../input/body.js';
import { listOf } from '../input/composites.js';
import { anyText } from '../input/scalars.js';
import { oneOf } from '../schema.js';
import { Calendar } from '../time/calendar.js';

export const PACINGS = ['instant', 'clocked'] as const;
export type Pacing = (typeof PACINGS)[number];

/** The options of every world. A ruleset with more extends this class. */
export class WorldOptions {
  @Optional(
    listOf(anyText(64), 200),
    'Players’ commands whose acts are the Judge’s in this world, by whichever command',
  )
  judgeOnly?: readonly string[];
}

const AnyObject = Type.Record(Type.String(), Type.Unknown());

/** What is chosen when a world is created. Its options, its tables and its calendar's names can be amended. */
export const WorldSettings = Type.Object({
  name: Type.String(),
  ruleset: Type.String(),
  pacing: oneOf(PACINGS),
  calendar: Calendar,
  options: AnyObject,
  tables: Type.Record(Type.String(), Type.Array(AnyObject), { description: 'The tables that it replaces' }),
});
export type WorldSettings = Static<typeof WorldSettings>;
