import { Leyline, type Connection } from '@leyline/client';
import { OPERATOR_KEY } from '../api/api.fixture.js';

/** What befalls one request. `pass` sends it on to the real server. */
export type Mishap = (pass: () => Promise<Response>) => Promise<Response>;

export const requestLost: Mishap = () => Promise.reject(new TypeError('fetch failed'));

export const replyLost: Mishap = async (pass) => {
  await (await pass()).text();
  throw new TypeError('fetch failed');
};

export const proxyError: Mishap = async () => new Response('<h1>Bad gateway</h1>', { status: 502 });

export const unharmed: Mishap = (pass) => pass();

export function turnedAway(status: number, code: string): Mishap {
  const headers = { 'Content-Type': 'application/problem+json' };
  return async () => new Response(JSON.stringify({ status, code, detail: 'Not now.' }), { status, headers });
}

/** Breaks a stream partway into the message that follows the first `messages`. */
export function cutAfter(messages: number): Mishap {
  return async (pass) => {
    const response = await pass();
    let text = '';
    for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
      if ((text += chunk).split('data: ').length > messages + 1) break;
    }
    return new Response(`${text.split('data: ', messages + 1).join('data: ')}data: {"posi`, response);
  };
}

/** A client whose next requests meet the `mishaps`, one each. */
export function overBadNetwork(url: string, connection: Partial<Connection> = {}) {
  const mishaps: Mishap[] = [];
  const requests: { url: URL; headers: Headers }[] = [];
  const leyline = new Leyline({
    url,
    token: OPERATOR_KEY,
    fetch(address, init) {
      requests.push({ url: new URL(address), headers: new Headers(init.headers) });
      return (mishaps.shift() ?? unharmed)(() => fetch(address, init));
    },
    ...connection,
  });
  return { leyline, mishaps, requests };
}

/** A client whose connections can be cut. While `blocked` matches a request's path, it does not get through. */
export function overCuttableNetwork(url: string, token = OPERATOR_KEY) {
  const open = new Set<AbortController>();
  const network = {
    blocked: undefined as RegExp | undefined,
    requests: [] as URL[],
    cut(blocked?: RegExp) {
      network.blocked = blocked;
      for (const connection of open) connection.abort(new TypeError('fetch failed'));
      open.clear();
    },
    leyline: new Leyline({
      url,
      token,
      async fetch(address, init) {
        network.requests.push(new URL(address));
        if (network.blocked?.test(new URL(address).pathname)) throw new TypeError('fetch failed');
        const connection = new AbortController();
        open.add(connection);
        const signal = AbortSignal.any([init.signal!, connection.signal]);
        const response = await fetch(address, { ...init, signal });
        return new Response(response.body!.pipeThrough(new TransformStream(), { signal }), response);
      },
    }),
  };
  return network;
}
