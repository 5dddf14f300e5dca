import type { Positioned } from '../http/position.js';
import type { Part, TaskContext } from './task.js';

type Read<Request, Body> = (context: TaskContext, request: Request) => Promise<Positioned<Body>>;

const utf8 = new TextEncoder();

/** Has a task turn its answer into JSON itself, so that the main thread only passes bytes on. */
export function asJson<Request>(read: Read<Request, object | undefined>) {
  return async (context: TaskContext, request: Request): Promise<Part> => {
    const { body, ...about } = await read(context, request);
    return { ...about, bytes: utf8.encode(JSON.stringify(body)) };
  };
}

/** The same for text of any length, which is made no faster than the caller takes it. */
export function asStream<Request>(read: Read<Request, AsyncIterable<string>>) {
  return async (context: TaskContext, request: Request): Promise<Part> => {
    const { position, body } = await read(context, request);
    for await (const text of body)
      if (text !== '') await context.write({ position, bytes: utf8.encode(text) });
    return { position, bytes: new Uint8Array() };
  };
}
