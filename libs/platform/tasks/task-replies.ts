import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { Refusal } from '@leyline/kernel';
import { newId } from '@leyline/store';
import { Injectable, type Provider } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Admission } from '../admission.js';
import { whenClosed } from '../http/left.js';
import { POSITION_HEADER, type ReadQuery } from '../http/position.js';
import { accepted } from '../http/problem.js';
import type { JobKind, JobRequest } from '../jobs/job-kind.js';
import { located } from '../jobs/jobs.controller.js';
import { Jobs } from '../jobs/jobs.js';
import { Heads } from '../worlds/heads.js';
import type { Part, Task } from './task.js';
import { Tasks } from './tasks.js';

/** What a task that may become a job is asked. */
export type JobInput = Pick<JobRequest, 'id' | 'body'>;

const JSON_HEADERS = { 'Content-Type': 'application/json; charset=utf-8' };

function kindOf(task: Task<JobInput, object>, tasks: Tasks): JobKind {
  return {
    name: task.name,
    stopsWhenLeft: true,
    run: ({ id, world, caller, body }, supervision) =>
      tasks.run(task, { world, caller }, { id, body }, supervision),
  };
}

/** For the module that serves a task as a job: its app takes up those that have lost their process. */
export function takingUp(task: Task<JobInput, object>): Provider {
  return {
    provide: `jobs of ${task.name}`,
    inject: [Jobs, Tasks],
    useFactory: (jobs: Jobs, tasks: Tasks) => jobs.register(kindOf(task, tasks)),
  };
}

/** Answers requests with tasks, each of which stops when its caller leaves. */
@Injectable()
export class TaskReplies {
  constructor(
    private readonly tasks: Tasks,
    private readonly jobs: Jobs,
    private readonly heads: Heads,
  ) {}

  /** Sends what a task has serialised, once the log has reached any `minPosition`. */
  async read<Request extends object>(
    reply: FastifyReply,
    admission: Admission,
    task: Task<Request, Part>,
    request: NoInfer<Request> & ReadQuery,
    headers: Record<string, string> = JSON_HEADERS,
  ): Promise<void> {
    const signal = whenClosed(reply.raw);
    if (request.minPosition) await this.heads.of(admission.world, request.minPosition);
    const send = (first: Part, body: Uint8Array | PassThrough) =>
      void reply.headers({ ...headers, ...first.headers, [POSITION_HEADER]: first.position }).send(body);
    const begun: { stream?: PassThrough } = {};
    const write = async (part: Part) => {
      if (!begun.stream) send(part, (begun.stream = new PassThrough().on('error', () => undefined)));
      if (!begun.stream.write(part.bytes)) await once(begun.stream, 'drain', { signal });
    };
    const last = await this.tasks.run(task, admission, request, { signal, write });
    if (!begun.stream) send(accepted(last), accepted(last).bytes);
    // A body that has begun can only break off.
    else if (last instanceof Refusal) begun.stream.destroy(new Error(last.detail));
    else begun.stream.end(last.bytes);
    await reply;
  }

  /** For a small answer, however long it takes. */
  async answer<Request, Output>(
    reply: FastifyReply,
    admission: Admission,
    task: Task<Request, Output>,
    request: NoInfer<Request>,
  ): Promise<Output> {
    return accepted(await this.tasks.run(task, admission, request, { signal: whenClosed(reply.raw) }));
  }

  /** The same, but one that turns out long is answered with a job. Its module must be `takingUp` the task. */
  async answerOrJob(
    reply: FastifyReply,
    { world, caller }: Admission,
    task: Task<JobInput, object>,
    body: unknown,
  ): Promise<object> {
    const request = { id: newId(), world, caller, body };
    const answer = await this.jobs.answer(kindOf(task, this.tasks), request, whenClosed(reply.raw));
    return located(accepted(answer), world, reply);
  }
}
