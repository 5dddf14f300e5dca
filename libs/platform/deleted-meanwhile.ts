import { Readable } from 'node:stream';
import { Signals, WorldGone } from '@leyline/store';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { admissionOf } from './admission.js';
import { problemOf, refusalFor } from './http/problem.js';
import { Tasks } from './tasks/tasks.js';
import type { KnownWorld } from './worlds/worlds.js';

/** A deleted world's rows stay for so long, so a request that found the world and is quicker than this saw all of them. */
export const DELETION_GRACE_MS = 250;

async function* checkedAtEnd(stream: Readable, { log }: KnownWorld): AsyncGenerator {
  yield* stream;
  await log.head();
}

/** A write's success was confirmed against the head, and stays true. */
function isWriteDone({ routeOptions }: FastifyRequest, { statusCode }: FastifyReply): boolean {
  return statusCode < 300 && Reflect.get(routeOptions.config, 'writes') === true;
}

/** Keeps an answer from being made of what is left of a world that was deleted while the request ran. */
@Injectable()
export class DeletedMeanwhile implements OnModuleInit {
  private readonly arrivals = new WeakMap<FastifyRequest, number>();

  constructor(
    private readonly host: HttpAdapterHost,
    signals: Signals,
    tasks: Tasks,
  ) {
    // Should this be lost, long work still ends once it finds no more to read.
    signals.listen('deleted', (key) => tasks.stopAllOf(Number(key), refusalFor(new WorldGone())));
  }

  onModuleInit(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.addHook('onRequest', (request, _reply, done) => {
      this.arrivals.set(request, performance.now());
      done();
    });
    fastify.addHook('onSend', (request, reply, payload, done) => {
      const world = admissionOf(request)?.world;
      const isQuick = performance.now() - (this.arrivals.get(request) ?? 0) < DELETION_GRACE_MS;
      const isFeed = String(reply.getHeader('content-type')).startsWith('text/event-stream');
      if (!world || isFeed) done(null, payload);
      else if (payload instanceof Readable)
        done(null, Readable.from(checkedAtEnd(payload, world), { objectMode: false }));
      else if (isQuick || reply.statusCode === 503 || isWriteDone(request, reply)) done(null, payload);
      else void this.unlessGone(world, reply, payload).then((answer) => done(null, answer));
    });
  }

  private async unlessGone({ log }: KnownWorld, reply: FastifyReply, payload: unknown): Promise<unknown> {
    const fault = await log.head().catch((error: unknown) => error);
    if (!(fault instanceof WorldGone)) return payload;
    const problem = problemOf(refusalFor(fault));
    reply.status(problem.status).type('application/problem+json');
    return JSON.stringify(problem);
  }
}
