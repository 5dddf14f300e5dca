import { createRequire } from 'node:module';
import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import './idle-timer.js';

const RequestQueue = createRequire(import.meta.url)('kafkajs/src/network/requestQueue/index.js');

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

it('has kafkajs send a throttled request when its time comes, and then keep no timer', () => {
  const queue = new RequestQueue({ logger: { debug: () => undefined }, requestTimeout: 1000 });
  const sendRequest = jest.fn();
  queue.maybeThrottle(500);
  queue.push({ entry: { correlationId: 1, resolve: () => undefined }, expectResponse: true, sendRequest });

  jest.advanceTimersByTime(499);
  expect(sendRequest).not.toHaveBeenCalled();
  jest.advanceTimersByTime(1);
  expect(sendRequest).toHaveBeenCalledTimes(1);

  queue.fulfillRequest({ correlationId: 1, payload: null, size: 0 });
  expect(jest.getTimerCount()).toBe(0);
});
