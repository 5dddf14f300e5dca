import {
  Abort,
  advanceTime,
  AdvanceTime,
  checkStorable,
  notFound,
  readBody,
  schemaOf,
} from '@leyline/kernel';
import { accepted, Admitted, POSITION_HEADER, Route, type Visit } from '@leyline/platform';
import { Body, Controller, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { validate as isUuid } from 'uuid';
import { JobView, jobView } from './job-view.js';
import { Preview, Previews } from './preview.js';

@Controller()
export class AdvancesController {
  constructor(private readonly previews: Previews) {}

  @Route('GET', '/v1/worlds/:world/jobs/:id', {
    summary: 'Follow an advance of time',
    tag: 'Time',
    allow: 'judge',
    answers: { 200: JobView },
  })
  async job(
    @Admitted() { world }: Visit,
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JobView> {
    const job = isUuid(id) ? await world.log.job(id) : undefined;
    if (!job) throw new Abort(notFound('job', id));
    reply.header(POSITION_HEADER, job.position);
    return jobView(job);
  }

  @Route('POST', `/v1/worlds/:world/previews/${advanceTime.name}`, {
    summary: 'See what an advance would do, and record nothing',
    tag: 'Time',
    allow: 'judge',
    body: schemaOf(AdvanceTime),
    answers: { 200: Preview },
  })
  async preview(@Admitted() { world }: Visit, @Body() json: unknown): Promise<Preview> {
    return accepted(
      await this.previews.of(world, accepted(checkStorable(json) ?? readBody(AdvanceTime, json))),
    );
  }
}
