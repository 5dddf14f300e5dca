import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import type { Logger } from 'pino';
import type { Config } from '../config/config.js';
import { readBodies } from './bodies.js';
import { LARGEST_BODY } from './json.js';
import { BOOKMARK_HEADER, KIND_HEADER, POSITION_HEADER, RIGHTS_HEADER } from './position.js';
import { sendProblem } from './problem.filter.js';
import { refuseUnread } from './unread.js';
import { refuseUnreadable } from './unreadable.js';

/** Fastify, set up as every app has it. */
export function httpServer(config: Config, log: Logger): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: LARGEST_BODY,
    trustProxy: config.LEYLINE_TRUSTED_PROXIES ? [...config.LEYLINE_TRUSTED_PROXIES] : false,
    // A spell may be asked for by its name: 200 characters, each of up to 12 when escaped.
    routerOptions: { maxParamLength: 2400 },
    frameworkErrors: (error: unknown, _: unknown, reply: FastifyReply) => sendProblem(error, reply),
    clientErrorHandler: refuseUnreadable,
    // Fastify's own refusal while closing is no problem document; requests that still arrive are served.
    return503OnClosing: false,
  });
  const fastify = adapter.getInstance();

  refuseUnread(fastify);
  readBodies(fastify);

  const sockets = new Set<Socket>();
  fastify.server.on('connection', (socket) =>
    sockets.add(socket.once('close', () => sockets.delete(socket))),
  );
  let closing = false;
  fastify.addHook('preClose', (done) => {
    closing = true;
    // Node closes idle connections, but waits for one that a client has opened ahead of need and never used.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    done();
  });
  fastify.addHook('onSend', (_request, reply, payload, done) => {
    reply.header('X-Content-Type-Options', 'nosniff');
    if (closing) reply.header('Connection', 'close');
    done(null, payload);
  });

  if (log.isLevelEnabled('debug')) {
    fastify.addHook('onResponse', ({ method, url, ip }, { statusCode, elapsedTime }, done) => {
      const [path] = url.split('?');
      log.debug({ method, path, ip, status: statusCode, ms: Math.round(elapsedTime) }, 'Request');
      done();
    });
  }
  if (config.LEYLINE_CORS_ORIGINS) {
    adapter.enableCors({
      origin: config.LEYLINE_CORS_ORIGINS.includes('*') ? '*' : [...config.LEYLINE_CORS_ORIGINS],
      methods: ['GET', 'POST', 'PATCH', 'DELETE'],
      exposedHeaders: [
        POSITION_HEADER,
        BOOKMARK_HEADER,
        RIGHTS_HEADER,
        KIND_HEADER,
        'Retry-After',
        'Location',
      ],
      maxAge: 600,
    });
  }
  return adapter;
}
