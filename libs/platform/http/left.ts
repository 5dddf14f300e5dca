import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** An `AbortSignal` that tells when the caller hangs up without its answer. */
export const Left = createParamDecorator((_: unknown, context: ExecutionContext): AbortSignal => {
  const { raw } = context.switchToHttp().getResponse<FastifyReply>();
  if (raw.destroyed) return AbortSignal.abort();
  const leaving = new AbortController();
  raw.once('close', () => raw.writableFinished || leaving.abort());
  return leaving.signal;
});
