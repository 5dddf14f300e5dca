import { describe, expect, it } from '@jest/globals';
import { discrepancies, flawsIn } from './discrepancies.fixture.js';
import { newMark, type Entry } from './ledger.fixture.js';

const mark = newMark();
const created = { position: 1, time: 0, stream: 'world', version: 1, type: 'WorldCreated', commandId: 'w' };
const first = { position: 2, time: 5, stream: 'character/a', version: 1, commandId: 'a', data: { mark } };
const again = { ...first, position: 3, version: 2, commandId: 'b' };

const sent = (outcome: Entry['outcome']): Entry => ({ world: 'w', command: 'Adjust', mark, outcome });
const acknowledged = { ...sent('acknowledged'), commandId: 'a', reply: { events: [first] } };

describe('the audit of the fault suite', () => {
  it.each([
    ['an acknowledged command that is there once', [acknowledged], [first]],
    ['a refused command that is not there', [sent('refused')], []],
    ['an unknown command that is there', [sent('unknown')], [first]],
    ['an unknown command that is not there', [sent('unknown')], []],
  ])('passes %s', (_, entries, events) => {
    expect(discrepancies(entries, [created, ...events])).toEqual([]);
    expect(flawsIn([created, ...events])).toEqual([]);
  });

  it.each([
    ['was acknowledged, and its count in the log is 0', [acknowledged], []],
    ['was acknowledged, and its count in the log is 2', [acknowledged], [first, again]],
    ['was refused, and its count in the log is 1', [sent('refused')], [first]],
    ['was unknown, and its count in the log is 2', [sent('unknown')], [first, again]],
    ['an event 2 that the log does not have', [acknowledged], [{ ...first, time: 6 }]],
    ['No client was told of the command at 2', [], [first]],
  ])('finds: %s', (problem, entries, events) => {
    expect(discrepancies(entries, [created, ...events])).toContainEqual(expect.stringContaining(problem));
  });

  it.each([
    ['Event 3 has the position 4.', { position: 4 }],
    ['Event 3 has the version 1, not 2.', { version: 1 }],
    ['Time runs back at 3.', { time: 4 }],
  ])('finds: %s', (flaw, change) => {
    expect(flawsIn([created, first, { ...again, ...change }])).toEqual([flaw]);
  });
});
