import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { Abort, refuse } from '@leyline/kernel';
import { built } from '@leyline/store';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';

const BUILT = built('console');

const PAGE_HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'",
    ...['script', 'style', 'img', 'font', 'connect'].map((kind) => `${kind}-src 'self'`),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Opener-Policy': 'same-origin',
};

async function serveConsole(fastify: FastifyInstance): Promise<void> {
  // Each asset has a hash of its content in its name, so only the page is ever asked for twice.
  await fastify.register(fastifyStatic, {
    root: join(BUILT, 'assets'),
    prefix: '/assets/',
    immutable: true,
    maxAge: '1y',
    preCompressed: true,
    suppressWarning: true,
  });
  fastify.get('/', (_, reply) => {
    if (!existsSync(join(BUILT, 'index.html'))) {
      throw new Abort(refuse('not-found', 'The console has not been built. Run npm run build.'));
    }
    return reply.headers(PAGE_HEADERS).sendFile('index.html', BUILT, { immutable: false, maxAge: 0 });
  });
}

/** Serves the console at `/`. Its screens are told apart by the fragment, so it takes no other path from the API. */
@Module({})
export class ConsoleModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost) {}

  onModuleInit(): void {
    void this.host.httpAdapter.getInstance<FastifyInstance>().register(serveConsole);
  }
}
