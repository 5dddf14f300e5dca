import { Socket } from 'node:net';
import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { mayReach } from './address-guard.js';

let connect: ReturnType<typeof jest.spyOn>;

beforeAll(() => {
  connect = jest.spyOn(Socket.prototype, 'connect').mockImplementation(() => {
    throw new Error('The guard only judges.');
  });
});

afterAll(() => {
  const { length } = connect.mock.calls;
  connect.mockRestore();
  expect(length).toBe(0);
});

it.each([
  ...[
    '127.0.0.1',
    '127.9.9.9',
    '0.0.0.0',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.0.1',
    '169.254.0.1',
    '100.64.0.1',
  ],
  ...['::1', '::', 'fe80::1', 'fd00::1', '::ffff:127.0.0.1', '::ffff:a00:1', '64:ff9b::a00:1', '224.0.0.1'],
  'no address',
])('refuses %s', (address) => {
  expect(mayReach(address, [])).toBe(false);
});

it.each(['172.32.0.1', '2a00::1'])('allows the public %s', (address) => {
  expect(mayReach(address, [])).toBe(true);
});

it.each([
  ['10.1.2.3', true],
  ['10.2.0.1', false],
  ['127.0.0.1', true],
  ['127.0.0.2', false],
  ['fd00::1', true],
])('with a list from the operator, judges %s as %s', (address, isAllowed) => {
  expect(mayReach(address, ['10.1.0.0/16', '127.0.0.1', 'FD00:0::1'])).toBe(isAllowed);
});
