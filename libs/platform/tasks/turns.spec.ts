import { setImmediate } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { Turns } from './turns.js';

function setting() {
  const turns = new Turns({ running: 8, runningForOne: 2, asked: 64, askedByOne: 16 });
  const begun: string[] = [];
  function ask(caller: string) {
    const leaving = new AbortController();
    let end = (): void => undefined;
    const answer = turns.take(caller, leaving.signal, () => {
      begun.push(caller);
      return new Promise<void>((resolve) => (end = resolve));
    });
    return { answer, end: () => end(), leave: () => leaving.abort(new Error('Left')) };
  }
  return { turns, begun, ask };
}

it('lets another caller past one who has asked for much', async () => {
  const { begun, ask } = setting();
  const [first] = ['ann', 'ann', 'ann', 'ann', 'bo'].map(ask);
  await setImmediate();
  expect(begun).toEqual(['ann', 'ann', 'bo']);
  first.end();
  await setImmediate();
  expect(begun).toEqual(['ann', 'ann', 'bo', 'ann']);
});

it('never begins the work of a caller who leaves while waiting', async () => {
  const { turns, begun, ask } = setting();
  const [first, , third] = ['ann', 'ann', 'ann'].map(ask);
  third.leave();
  await expect(third.answer).rejects.toThrow('Left');
  first.end();
  await setImmediate();
  expect([begun.length, turns.size]).toEqual([2, 1]);
});

it('runs eight at once, and refuses one caller’s seventeenth and anyone’s sixty-fifth', async () => {
  const { begun, ask } = setting();
  for (let count = 0; count < 16; count++) ask('ann');
  expect(await ask('ann').answer).toMatchObject({ code: 'too-many-requests' });
  for (let count = 16; count < 64; count++) ask(`caller ${count}`);
  expect(await ask('bo').answer).toMatchObject({ code: 'too-many-requests' });
  expect(begun).toHaveLength(8);
});

it('gives a free place to the caller who has the fewest', async () => {
  const { begun, ask } = setting();
  const [first] = [...'aabbccddae'].map(ask);
  await setImmediate();
  first.end();
  await setImmediate();
  expect(begun.slice(8)).toEqual(['e']);
});
