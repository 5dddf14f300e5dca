import { Type } from '@sinclair/typebox';
import { kind, WORLD_STREAM, type Entity } from '../kind.js';
import { on, startsWith, type Aggregate } from '../model/aggregate.js';
import { defineEvent, type WorldEvent } from '../model/event.js';
import { WorldSettings } from '../model/settings.js';
import { because, inWords } from '../phrases.js';
import { oneOf, term } from '../schema.js';
import { isList } from '../records.js';
import { objectShowing } from '../shown-fields.js';
import { Clock, PAUSED } from './clock.js';

export interface World extends Entity {
  readonly clock: Clock;
  /** The real moment up to which the passing of time is recorded. */
  readonly keptUntil: number;
}

export const World = kind<World>(WORLD_STREAM);

/** Marks a world whose clock is not paused. */
const TICKING = 'ticking';

const seedCommitment = Type.String({
  description: 'SHA-256 of a secret salt, a line feed and the dice seed',
});
const keptUntil = Type.Number({ description: 'A real moment, in milliseconds since 1970' });

export const WorldCreated = defineEvent(
  'WorldCreated',
  'A world began, with its settings.',
  { ...WorldSettings.properties, seedCommitment },
  {
    shownTo: { everyone: ['name', 'ruleset', 'pacing', 'calendar', 'options', 'tables', 'seedCommitment'] },
    tell: ({ name, ruleset }) => `${name} began, under the ${inWords(ruleset)} rules.`,
  },
);

export const TimeAdvanced = defineEvent(
  'TimeAdvanced',
  'An advance ended, with all that was due behind it. The clock’s own have `keptUntil`.',
  { from: Type.Integer(), to: Type.Integer(), keptUntil: Type.Optional(keptUntil) },
  {
    shownTo: { everyone: ['from', 'to', 'keptUntil'] },
    tell: ({ from, to }, words) => `The clock advanced by ${words.span(to - from)}, to ${words.date(to)}.`,
  },
);

/** A tick is an advance that real time called for. What it made happen is in the events before this one. */
export function isTick({ type, data }: Pick<WorldEvent, 'type' | 'data'>): boolean {
  return type === TimeAdvanced.type && data.keptUntil !== undefined;
}

export const ClockSet = defineEvent(
  'ClockSet',
  'The Judge chose how game time follows real time.',
  { clock: Clock, keptUntil },
  {
    shownTo: { everyone: ['clock', 'keptUntil'] },
    tell({ clock }, words) {
      if (clock.mode === 'paused') return 'The clock was paused.';
      if (clock.mode === 'running') return `The clock was set to run at ${clock.rate} times real time.`;
      return `The clock was set to advance by ${words.span(clock.by)} on a schedule.`;
    },
  },
);

export const OpenSeed = objectShowing(['seed', 'salt', 'firstPosition'], {
  seed: Type.String(),
  salt: Type.String(),
  firstPosition: Type.Integer(),
});

export const SeedRevealed = defineEvent(
  'SeedRevealed',
  'The seed of the dice from `firstPosition` to here is public, and a new one is committed to.',
  {
    ...OpenSeed.properties,
    replaced: Type.Optional(
      Type.Array(OpenSeed, { description: 'Earlier seeds, which restores had replaced' }),
    ),
    seedCommitment,
  },
  {
    shownTo: { everyone: ['seed', 'salt', 'firstPosition', 'replaced', 'seedCommitment'] },
    tell: () => 'The seed of the dice so far was revealed, and a new one sealed.',
  },
);

export const SeedReplaced = defineEvent(
  'SeedReplaced',
  'The history so far is a copy, whose seed may be known or in use elsewhere. It stays sealed, and a new one is committed to.',
  { cause: oneOf(['import', 'restore']), seedCommitment },
  {
    shownTo: { everyone: ['cause', 'seedCommitment'] },
    tell: ({ cause }) =>
      `The dice were given a new seed, as the world ${cause === 'import' ? 'was imported' : 'may have been restored from a backup'}.`,
  },
);

export const WorldForked = defineEvent(
  'WorldForked',
  'The events before this one are another world’s. From here the dice have a new seed, and the clock is paused.',
  {
    parent: Type.String(),
    parentIncarnation: Type.Optional(
      Type.Integer({
        description:
          'The parent’s `incarnation`, if it had one. A world of that id with another is not the parent',
      }),
    ),
    position: Type.Integer(),
    seedCommitment,
  },
  {
    shownTo: { everyone: ['parent', 'parentIncarnation', 'position', 'seedCommitment'] },
    tell: ({ parent }, { subject }) => `${subject} parted from the history of ${inWords(parent)}.`,
  },
);

export const WorldRenamed = defineEvent(
  'WorldRenamed',
  'The world was given another name. Its id stays.',
  { name: Type.String() },
  { shownTo: { everyone: ['name'] }, tell: ({ name }) => `The world was renamed ${name}.` },
);

/** It is in no log, which goes with its world, and so only Kafka tells of it. */
export const WorldDeleted = defineEvent(
  'WorldDeleted',
  'The world is gone: forget all that you keep of it. A later world of this id starts again at position 1, in a later epoch.',
  {},
  { shownTo: { everyone: [] }, tell: () => 'The world was deleted.' },
);

const UndoneSpan = objectShowing(
  ['first', 'last'],
  { first: Type.Integer(), last: Type.Integer() },
  { description: 'For an advance: the positions whose game time no longer counts' },
);

export const CommandUndone = defineEvent(
  'CommandUndone',
  'The Judge took a command back. A StateRestored follows for each aggregate that it had changed.',
  {
    commandId: Type.String(),
    reason: Type.String(),
    span: Type.Optional(UndoneSpan),
    ticksAfter: Type.Optional(
      Type.Integer({ description: 'The clock’s own advances since this position are taken back with it' }),
    ),
  },
  {
    shownTo: { everyone: ['commandId', 'span', 'ticksAfter'] },
    tell: ({ reason, span }) =>
      `The Judge undid ${span ? 'an advance of time' : 'a command'}${because(reason)}.`,
  },
);

export const PastCorrected = defineEvent(
  'PastCorrected',
  'It ends a retcon: a StateRestored for each aggregate whose events were replaced, and then the corrected events.',
  {
    reason: Type.String(),
    since: Type.Integer({ description: 'The game time of the first change' }),
    eventCount: Type.Integer({ description: 'How many events came before it in the retcon' }),
  },
  {
    shownTo: { everyone: [] },
    tell: ({ reason, since }, words) =>
      `The Judge corrected the past${since === undefined ? '' : `, from ${words.date(since)}`}${because(reason)}.`,
  },
);

export const TextErased = defineEvent(
  'TextErased',
  'An erasure rewrote earlier events, which it lists. A long list takes several of these.',
  {
    character: term({ description: 'Whose text it was' }),
    positions: Type.Array(Type.Integer(), {
      description: 'Read these again, or drop your copy of their data',
    }),
    streams: Type.Array(term(), { description: 'Those that the events are in' }),
  },
  {
    shownTo: { everyone: ['character'] },
    tell: () => 'The text about a character was taken out of the history.',
  },
);

/** The streams whose events an event says were rewritten, so that no state made from them earlier is right. */
export function streamsRewrittenBy({ stream, type, data }: WorldEvent): string[] {
  return stream === WORLD_STREAM && type === TextErased.type && isList(data.streams)
    ? data.streams.map(String)
    : [];
}

export const worldAggregate: Aggregate<World> = {
  kind: World,
  audience: { readers: 'everyone' },
  reducers: [
    startsWith(WorldCreated, (id): World => ({ id, clock: PAUSED, keptUntil: 0 })),
    // A Judge who sets the clock during a long advance has the later word.
    on(TimeAdvanced, (world: World, { keptUntil = 0 }) => ({
      ...world,
      keptUntil: Math.max(keptUntil, world.keptUntil),
    })),
    on(ClockSet, (world: World, { clock, keptUntil }) => ({ ...world, clock, keptUntil })),
    on(SeedRevealed),
    on(SeedReplaced),
    on(WorldRenamed),
    on(WorldForked, (world: World) => ({ ...world, clock: PAUSED })),
    on(CommandUndone),
    on(PastCorrected),
    on(TextErased),
  ],
  tags: ({ clock }) => (clock.mode === 'paused' ? [] : [TICKING]),
};
