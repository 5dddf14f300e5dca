import { Abort, isJudge, isRecord, notFound } from '@leyline/kernel';
import { Controller, Param, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { validate as isUuid } from 'uuid';
import { Admitted, type Admission } from '../admission.js';
import { POSITION_HEADER } from '../http/position.js';
import { Route } from '../http/route.js';
import type { KnownWorld } from '../worlds/worlds.js';
import { JobView, jobView } from './advance-view.js';
import { BackgroundJobView } from './background-view.js';
import { Jobs } from './jobs.js';

/** The kinds of job that a narrator may follow. A preview is not one: it throws the dice that are still to come. */
const NARRATED = ['forecast', 'retcon'];

/** Makes a 202 of an answer that is a job, and passes any answer on. */
export function located<Answer extends object>(
  answer: Answer,
  world: KnownWorld,
  reply: FastifyReply,
): Answer {
  if ('job' in answer && isRecord(answer.job))
    reply.status(202).header('Location', `/v1/worlds/${world.id}/jobs/${String(answer.job.id)}`);
  return answer;
}

@Controller()
export class JobsController {
  constructor(private readonly jobs: Jobs) {}

  @Route('GET', '/v1/worlds/:world/jobs/:id', {
    summary: 'Follow an advance of time, or other work that turned out long',
    tag: 'Time',
    allow: 'narrator',
    answers: { 200: Type.Union([JobView, BackgroundJobView]) },
  })
  async job(
    @Admitted() { world, caller }: Admission,
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JobView | BackgroundJobView> {
    const advance = isUuid(id) && (await world.log.job(id));
    if (advance) {
      reply.header(POSITION_HEADER, advance.position);
      return jobView(advance);
    }
    const job = isUuid(id) && (await this.jobs.view(world, id));
    if (!job || !(isJudge(caller) || NARRATED.includes(job.kind))) throw new Abort(notFound('job', id));
    return job;
  }
}
