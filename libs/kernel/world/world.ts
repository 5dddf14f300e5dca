import { Type } from '@sinclair/typebox';
import { on, startsWith, type Aggregate } from '../model/aggregate.js';
import { defineEvent } from '../model/event.js';
import { kind, WORLD_STREAM, type Entity } from '../model/kind.js';
import { WorldSettings } from './settings.js';

export const World = kind<Entity>(WORLD_STREAM);

export const WorldCreated = defineEvent(
  'WorldCreated',
  'A world began, with its settings.',
  {
    ...WorldSettings.properties,
    seedCommitment: Type.String({ description: 'SHA-256 of a secret salt, a line feed and the dice seed' }),
  },
  { tell: ({ name, ruleset }) => `${name} began, under the ${ruleset} rules.` },
);

export const TimeAdvanced = defineEvent(
  'TimeAdvanced',
  'An advance ended, with all that was due behind it.',
  {
    from: Type.Integer(),
    to: Type.Integer(),
  },
  { tell: ({ from, to }, words) => `The clock advanced by ${words.span(to - from)}, to ${words.date(to)}.` },
);

export const worldAggregate: Aggregate = {
  kind: World,
  audience: { readers: 'everyone' },
  reducers: [startsWith(WorldCreated, (id) => ({ id })), on(TimeAdvanced)],
};
