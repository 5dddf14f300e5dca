import { randomUUID } from 'node:crypto';
import { expect } from '@jest/globals';
import type { Answer, World } from './api.fixture.js';

/** Holds an answer to the form of every error, and gives its status and code, as in "404 not-found". */
export async function problem(asked: Answer | Promise<Answer>): Promise<string> {
  const { status, headers, body, text } = await asked;
  expect([status, text, headers.get('content-type')]).toEqual([
    status,
    text,
    expect.stringMatching(/^application\/problem\+json/),
  ]);
  expect(body).toMatchObject({
    status,
    title: expect.any(String),
    detail: expect.stringMatching(/\w.*\.$/s),
  });
  if (status === 400)
    expect(body.errors[0]).toEqual({ path: expect.any(String), message: expect.any(String) });
  if (status === 429 || status === 503) expect(headers.get('retry-after')).toMatch(/^\d+$/);
  return `${status} ${body.code}`;
}

/** Sends a command again under its key while it is under way, as a long advance may be on a slow machine. */
export async function finished(world: World, name: string, body: unknown, key: string = randomUUID()) {
  for (;;) {
    const answer = await world.attempt(name, body, { 'idempotency-key': key });
    if (answer.status !== 202) return answer;
  }
}

/** Follows `next` to the end of a list. */
export async function pagesOf(world: World, path: string): Promise<any[][]> {
  const pages = [await world.read(path)];
  while (pages.at(-1).next !== null) {
    pages.push(await world.get(`${path}&after=${encodeURIComponent(pages.at(-1).next)}`));
  }
  return pages.map(({ items }) => items);
}

export const idsOf = (items: readonly { id: string }[]) => items.map(({ id }) => id);
