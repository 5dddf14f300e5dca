import { invalidField, quote, refuse, type Refusal } from '@leyline/kernel';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { problemOf, refusalFor } from './problem.js';

function statusOf(thrown: Error): unknown {
  return thrown instanceof HttpException ? thrown.getStatus() : Reflect.get(thrown, 'statusCode');
}

/** Nest and Fastify turn some requests away before any route sees them. */
function frameworkRefusal(thrown: unknown, { request }: FastifyReply): Refusal | undefined {
  if (!(thrown instanceof Error)) return undefined;
  const status = statusOf(thrown);
  if (status === 404) {
    const [path = ''] = request.url.split('?');
    return refuse('not-found', `There is no route ${request.method} ${quote(path)}. See /docs.`);
  }
  if (status === 413) {
    return refuse(
      'too-large',
      `The body is larger than ${request.routeOptions.bodyLimit / 2 ** 20} MiB. Send less.`,
    );
  }
  if (typeof status !== 'number' || status < 400 || status >= 500) return undefined;
  return invalidField('request', `cannot be read: ${thrown.message.slice(0, 200)}`);
}

export function sendProblem(thrown: unknown, reply: FastifyReply): void {
  const problem = problemOf(frameworkRefusal(thrown, reply) ?? refusalFor(thrown));
  if (problem.status === 401) reply.header('WWW-Authenticate', 'Bearer');
  if (problem.status === 429 || problem.status === 503) reply.header('Retry-After', '1');
  void reply.status(problem.status).type('application/problem+json').send(JSON.stringify(problem));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(thrown: unknown, host: ArgumentsHost): void {
    sendProblem(thrown, host.switchToHttp().getResponse<FastifyReply>());
  }
}
