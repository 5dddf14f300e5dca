import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Simulation, readCall, type CommandCall, type States, type WorldEvent } from '../index.js';
import { lanterns } from '../lanterns.fixture.js';
import { JUDGE, Tabletop } from '../testing/index.js';
import { firesBefore } from './due-timer.js';

const ADVANCE = { commandId: 'advance', actor: 'judge' };
const COMMAND = { commandId: 'command', actor: 'judge' };

function game(bearers: readonly any[], caves: readonly object[] = []): Tabletop {
  const table = new Tabletop(lanterns);
  for (const cave of caves) table.send('Dig', cave);
  for (const { cave, ...bearer } of bearers) {
    table.send('Arrive', bearer);
    if (cave) table.send('Enter', { character: bearer.id, cave });
  }
  return table;
}

const told = (events: readonly WorldEvent[]) =>
  events.flatMap(({ time, stream, type }) => (stream === 'world' ? [] : `${time} ${stream} ${type}`));

/** A simulation over a game as it stands, and chunks of an advance as the engine would run them. */
function simulated(table: Tabletop) {
  const entries = table.aggregates();
  const states: States = {
    entry: (wanted) =>
      entries.find(({ stream }) => stream === wanted) ?? lanterns.modelOf(wanted).entry(wanted, 0, undefined),
    tagged: (tag) => entries.filter(({ tags }) => tags.includes(tag)).map(({ stream }) => stream),
  };
  const simulation = new Simulation(table, states, { position: table.log.length, time: table.time }, 'now');
  function chunk(target: number, timersRead: number, eventsMade: number): boolean {
    const timers = entries
      .map(({ stream }) => ({ stream, due: simulation.entry(stream).due ?? Infinity }))
      .filter(({ due }) => due <= target)
      .sort((a, b) => (firesBefore(a, b) ? -1 : 1))
      .slice(0, timersRead);
    const due = { timers, more: timers.length === timersRead };
    return simulation
      .advance({ from: table.time, to: target }, due)
      .run(ADVANCE, simulation.events.length + eventsMade);
  }
  const decide = (name: string, body: object) =>
    simulation.decide(readCall(table.setup.ruleset, JUDGE, name, body) as CommandCall, COMMAND, ADVANCE);
  return { simulation, chunk, decide };
}

describe('timers', () => {
  it('fire by time, then bytewise by stream, then by kind, each stamped with its own time', () => {
    const table = game([
      { id: 'ab', every: 5, dimsAt: 5 },
      { id: 'a_b', dimsAt: 5 },
      { id: 'a9', dimsAt: 5 },
      { id: 'a10', dimsAt: 5 },
      { id: 'a-b', dimsAt: 5 },
      { id: 'z', dimsAt: 4 },
    ]);
    expect(told(table.advance(9).events)).toEqual([
      '4 character/z Dimmed',
      '5 character/a-b Dimmed',
      '5 character/a10 Dimmed',
      '5 character/a9 Dimmed',
      '5 character/a_b Dimmed',
      '5 character/ab Dimmed',
      '5 character/ab Flickered',
    ]);
  });

  it('fire when due at the very target, once', () => {
    const table = game([{ id: 'ann', every: 5 }]);
    expect([4, 1, 0, 4].map((by) => told(table.advance(by).events).length)).toEqual([0, 1, 0, 0]);
  });

  it('that arise on the way take their turn, and those put off do not fire', () => {
    const table = game(
      [
        { id: 'ann', cave: 'grotto', dimsAt: 8 },
        { id: 'bob', every: 3 },
      ],
      [{ id: 'grotto', dripsAt: 4 }],
    );
    expect(told(table.advance(8).events)).toEqual([
      '3 character/bob Flickered',
      '4 cave/grotto Dripped',
      '4 character/ann Splashed',
      '5 character/ann Dimmed',
      '6 character/bob Flickered',
    ]);
  });

  it('give the same events and dice in chunks of any size, however little of the index is read', () => {
    const small = fc.integer({ min: 1, max: 9 });
    const bearer = fc.record({ every: small, dimsAt: small, cave: fc.constantFrom('x', 'y', undefined) });
    const bearers = fc.array(bearer, { maxLength: 6 });
    fc.assert(
      fc.property(bearers, small, small, small, small, (cast, x, y, timersRead, eventsMade) => {
        const table = game(
          cast.map((each, index) => ({ id: `b${index}`, ...each })),
          [
            { id: 'x', dripsAt: x },
            { id: 'y', dripsAt: y },
          ],
        );
        const { simulation, chunk } = simulated(table);
        while (!chunk(20, timersRead, eventsMade));
        const bare = ({ commandId, recordedAt, ...event }: WorldEvent) => event;
        expect(simulation.events.map(bare)).toEqual(table.advance(20).events.map(bare));
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('a command between two chunks', () => {
  function halfway() {
    const cast = ['ann', 'bob', 'cy'].map((id) => ({ id, every: 5 }));
    const advance = simulated(game(cast, [{ id: 'grotto' }]));
    advance.chunk(9, 10, 1);
    return advance;
  }

  it('first fires what is due on what it touches, as part of the advance', () => {
    const { simulation, chunk, decide } = halfway();
    expect(decide('Enter', { character: 'cy', cave: 'grotto' })).toMatchObject({
      events: [{ type: 'Entered' }],
    });
    chunk(9, 10, 10);
    expect(
      simulation.events.map(({ time, stream, type, commandId }) => [time, stream, type, commandId]),
    ).toEqual([
      [5, 'character/ann', 'Flickered', 'advance'],
      [5, 'character/cy', 'Flickered', 'advance'],
      [5, 'character/cy', 'Entered', 'command'],
      [5, 'character/bob', 'Flickered', 'advance'],
      [9, 'world', 'TimeAdvanced', 'advance'],
    ]);
  });

  it.each(['ann', 'bob'])('does not find %s busy with an act whose time has come', (character) => {
    const table = new Tabletop(lanterns, { pacing: 'clocked' });
    for (const id of ['ann', 'bob']) {
      table.send('Arrive', { id });
      table.send('Rest', { character: id });
    }
    const { chunk, decide } = simulated(table);
    chunk(9, 10, 1);
    expect(decide('Rest', { character })).toMatchObject({ result: { completesAt: 10 } });
  });

  it('fires nothing if it is refused, and leaves that to the advance', () => {
    const { simulation, chunk, decide } = halfway();
    expect(decide('Peer', { at: 'cy' })).toMatchObject({ code: 'dazzled' });
    expect(simulation.events).toMatchObject([{ stream: 'character/ann', position: simulation.position }]);
    chunk(9, 10, 10);
    expect(simulation.events.map(({ stream }) => stream)).toEqual([
      'character/ann',
      'character/bob',
      'character/cy',
      'world',
    ]);
  });
});
