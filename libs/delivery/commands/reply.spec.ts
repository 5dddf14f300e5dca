import { expect, it } from '@jest/globals';
import { LARGEST_RECORD, replyRecord } from './reply.js';

const HUGE = 'é'.repeat(LARGEST_RECORD / 2);
const sent = (body: object) =>
  JSON.parse(String(replyRecord({ correlationId: 'a' }, { status: 200, body }).value));

it('sheds the events of a reply that the broker would not take', () => {
  expect(sent({ position: 7, result: { to: 1 }, events: [HUGE] })).toEqual({
    position: 7,
    result: { to: 1 },
    events: [],
    truncated: true,
  });
});

it('sheds the result too if that is not enough', () => {
  expect(sent({ position: 7, result: { digest: HUGE }, events: [1] })).toEqual({
    position: 7,
    result: {},
    events: [],
    truncated: true,
  });
});

it('sheds the digest of a job', () => {
  expect(sent({ job: { id: 'j', digest: HUGE } })).toEqual({ job: { id: 'j' }, truncated: true });
});
