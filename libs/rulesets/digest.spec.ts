import { describe, expect, it } from '@jest/globals';
import { DIGEST_ENTRIES, digested, EMPTY_DIGEST, range, type WorldEvent } from '@leyline/kernel';
import { eldritch } from './eldritch/index.js';

const pointFor = (resident: number): WorldEvent => ({
  position: 1,
  time: 0,
  stream: `character/c${resident}`,
  version: 2,
  type: 'CorruptionGained',
  schemaVersion: 1,
  data: { change: 1, total: 1, place: 'barrow', cause: 'residence' },
  commandId: 'advance',
  actor: 'judge',
  recordedAt: '2000-01-01T00:00:00.000Z',
  last: true,
});

describe('the digest of an advance in chunks', () => {
  const full = digested(eldritch, EMPTY_DIGEST, range(1, DIGEST_ENTRIES).map(pointFor));

  it('is complete while it has room for all who changed', () => {
    expect(digested(eldritch, full, [pointFor(1)]).complete).toBe(true);
  });

  it('goes on counting for those that it lists, and counts the rest in the totals alone', () => {
    const { changes, totals, complete } = digested(eldritch, full, [0, 1, 0, 1].map(pointFor));
    expect(Object.keys(changes.characters ?? {})).toHaveLength(DIGEST_ENTRIES);
    expect(changes.characters).toMatchObject({ c1: { corruptionGained: 3 }, c2: { corruptionGained: 1 } });
    expect({ totals, complete }).toEqual({
      totals: { corruptionGained: DIGEST_ENTRIES + 4 },
      complete: false,
    });
    expect(full.changes.characters?.c1).toEqual({ corruptionGained: 1 });
  });
});
