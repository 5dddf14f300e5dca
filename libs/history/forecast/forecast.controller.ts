import { Forecast, ForecastRequest, readQuestion, schemaOf, type Refusal } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  deferring,
  Jobs,
  Left,
  located,
  Route,
  Threads,
  type JobKind,
  type JobRequest,
  type Supervision,
  type Admission,
} from '@leyline/platform';
import { Database, ensureIndexed, PinnedWorld } from '@leyline/store';
import { Body, Controller, Res, type OnApplicationBootstrap } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { v7 as uuid } from 'uuid';
import task from './task.js';

@Controller()
export class ForecastController implements OnApplicationBootstrap {
  private readonly kind: JobKind<Forecast> = {
    name: 'forecast',
    stopsWhenLeft: true,
    run: (request, supervision) => this.run(request, supervision),
  };

  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    private readonly threads: Threads,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs.register(this.kind);
  }

  @Route('POST', '/v1/worlds/:world/forecasts', {
    summary: 'Play the future many times, and see the spread of what is watched. It records nothing',
    tag: 'Time',
    allow: 'judge',
    body: schemaOf(ForecastRequest),
    answers: { 200: Forecast, 202: deferring(Forecast) },
  })
  async forecast(
    @Admitted() { world, caller }: Admission,
    @Body() body: unknown,
    @Left() left: AbortSignal,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<object> {
    // A request that is malformed need not wait for a turn to be told so.
    accepted(readQuestion(world.setup, caller, body));
    const answer = await this.jobs.answer(this.kind, { id: uuid(), world, caller, body }, left);
    return located(accepted(answer), world, reply);
  }

  private run(request: JobRequest, supervision: Supervision): Promise<Forecast | Refusal> {
    const { id, world, caller, body } = request;
    return this.threads.run(request, supervision, async () => {
      await ensureIndexed(this.database, world.log);
      const { position, time } = await world.log.head();
      const head = { position, time };
      const input = { settings: world.setup.firstSettings, head, caller, body, seed: id };
      return { task, input, host: new PinnedWorld(world.log, head) };
    });
  }
}
