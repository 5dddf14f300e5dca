import { setImmediate } from 'node:timers/promises';
import {
  checkStorable,
  readBody,
  Refusal,
  retcon,
  RetconPreview,
  RetconReport,
  schemaOf,
} from '@leyline/kernel';
import {
  accepted,
  Admitted,
  deferring,
  Jobs,
  Left,
  located,
  Route,
  type JobKind,
  type JobRequest,
  type Supervision,
  type Admission,
} from '@leyline/platform';
import { Body, Controller, Res, type OnApplicationBootstrap } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { v7 as uuid } from 'uuid';
import { Previews } from '../batch/previews.js';
import { rehearseOnPast } from '../batch/rehearsal.js';
import { workOut } from './correct-past.js';

@Controller()
export class RetconController implements OnApplicationBootstrap {
  private readonly kind: JobKind<RetconReport> = {
    name: 'retcon-preview',
    stopsWhenLeft: true,
    run: (request, supervision) => this.run(request, supervision),
  };

  constructor(
    private readonly previews: Previews,
    private readonly jobs: Jobs,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs.register(this.kind);
  }

  @Route('POST', `/v1/worlds/:world/previews/${retcon.name}`, {
    summary: 'See what a retcon would change, and record nothing',
    tag: 'Commands',
    allow: 'judge',
    body: schemaOf(RetconPreview),
    answers: { 200: RetconReport, 202: deferring(RetconReport) },
  })
  async preview(
    @Admitted() { world, caller }: Admission,
    @Body() body: unknown,
    @Left() left: AbortSignal,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<object> {
    accepted(checkStorable(body));
    return located(
      accepted(await this.jobs.answer(this.kind, { id: uuid(), world, caller, body }, left)),
      world,
      reply,
    );
  }

  private async run(
    { id, world, caller, body }: JobRequest,
    { signal }: Supervision,
  ): Promise<RetconReport | Refusal> {
    const preview = readBody(RetconPreview, body);
    if (preview instanceof Refusal) return preview;
    const origin = { commandId: id, actor: caller.id };
    const pause = () => setImmediate(undefined, { signal });
    const correction = await this.previews.of(
      world,
      (batch) => workOut(batch, preview.changes, origin, pause),
      rehearseOnPast,
    );
    return correction instanceof Refusal ? correction : correction.report;
  }
}
