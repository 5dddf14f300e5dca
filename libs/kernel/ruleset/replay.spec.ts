import { describe, expect, it } from '@jest/globals';
import { Type } from '@sinclair/typebox';
import { defineEvent, kind, on, Replay, Ruleset, startsWith, type ReplayedEvent } from '../index.js';

interface Purse {
  readonly id: string;
  readonly copper: number;
}

const Sewn = defineEvent('Sewn', 'A purse was made.', {}, { tell: () => 'A purse was sewn.' });
const Paid = defineEvent(
  'Paid',
  'Coins went in: first counted in gold, then in silver, now in copper.',
  { copper: Type.Integer() },
  {
    upcasts: [
      ({ gold }) => ({ silver: Number(gold) * 10 }),
      ({ silver }) => ({ copper: Number(silver) * 10 }),
    ],
  },
);

const ruleset = new Ruleset({
  id: 'purses',
  name: 'Purses',
  stateVersion: 1,
  commands: [],
  tables: [],
  aggregates: [
    {
      kind: kind<Purse>('purse'),
      audience: { readers: 'everyone' },
      reducers: [
        startsWith(Sewn, (id): Purse => ({ id, copper: 0 })),
        on(Paid, (purse: Purse, { copper }) => ({ ...purse, copper: purse.copper + copper })),
      ],
    },
  ],
});

const stream = 'purse/mine';
const sewn: ReplayedEvent = { stream, version: 1, time: 0, ...Sewn({}) };
const paid = (version: number, schemaVersion: number, data: Record<string, number>) => ({
  ...sewn,
  type: 'Paid',
  version,
  schemaVersion,
  data,
});
const LOG = [sewn, paid(2, 1, { gold: 1 }), paid(3, 2, { silver: 2 }), paid(4, 3, { copper: 3 })];

function replayed(events: readonly ReplayedEvent[], replay = new Replay(ruleset)) {
  for (const event of events) replay.apply(event);
  return replay.snapshot(stream);
}

describe('an upcast', () => {
  it('raises the version that new events are written in', () => {
    expect([Sewn({}).schemaVersion, Paid({ copper: 1 }).schemaVersion]).toEqual([1, 3]);
  });

  it('brings each older version to today’s, and leaves the stored event alone', () => {
    expect(LOG.slice(1).map((event) => ruleset.upcast(event))).toEqual([
      paid(2, 3, { copper: 100 }),
      paid(3, 3, { copper: 20 }),
      paid(4, 3, { copper: 3 }),
    ]);
    expect(LOG[1]).toEqual(paid(2, 1, { gold: 1 }));
  });

  it('does not guess at a version from the future', () => {
    expect(() => ruleset.upcast(paid(2, 4, { tin: 1 }))).toThrow(/newer Leyline wrote Paid/);
  });
});

describe('replay', () => {
  const END = { stream, version: 4, state: { id: 'mine', copper: 123 } };

  it('folds events of every version', () => {
    expect(replayed(LOG)).toEqual(END);
  });

  it('passes over what a snapshot already holds', () => {
    expect(replayed(LOG, new Replay(ruleset, [replayed(LOG.slice(0, 3))]))).toEqual(END);
  });

  it.each([
    ['a gap', [sewn, LOG[2]], /lacks its event 2/],
    ['a second beginning', [sewn, { ...sewn, version: 2 }], /which exists/],
    ['no beginning', [paid(1, 3, { copper: 1 })], /does not exist/],
    ['an unknown type', [{ ...sewn, type: 'constructor' }], /has no event constructor/],
  ])('stops at %s', (_, events, message) => {
    expect(() => replayed(events)).toThrow(message);
  });
});
