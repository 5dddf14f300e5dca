import { Abort, refuse } from '@leyline/kernel';
import { Controller, Headers, Res } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { Registry } from 'prom-client';
import { Route } from '../http/route.js';
import { Rulesets } from '../rulesets/rulesets.js';
import { Health } from './health.js';

const Status = Type.Object({ status: Type.String() });
const Readiness = Type.Object({
  ...Status.properties,
  generation: Type.Optional(
    Type.Integer({
      description: 'Of an app: the sum of its rulesets’ state versions, which an upgrade can raise',
    }),
  ),
});

@Controller()
export class HealthController {
  constructor(
    private readonly health: Health,
    private readonly metrics: Registry,
    private readonly rulesets: Rulesets,
  ) {}

  @Route('GET', '/health/live', {
    summary: 'The process answers',
    tag: 'Operations',
    allow: 'anyone',
    answers: { 200: Status },
  })
  live(): { status: string } {
    return { status: 'live' };
  }

  @Route('GET', '/health/ready', {
    summary: 'The app reaches what it depends on, and gets on with its work; otherwise 503',
    tag: 'Operations',
    allow: 'anyone',
    answers: { 200: Readiness },
  })
  async ready(): Promise<Static<typeof Readiness>> {
    const faults = await this.health.faults();
    if (faults.length > 0) throw new Abort(refuse('unavailable', faults.join(' ')));
    const generation = [...this.rulesets.values()].reduce((sum, { stateVersion }) => sum + stateVersion, 0);
    return { status: 'ready', generation };
  }

  @Route('GET', '/metrics', {
    summary: 'Prometheus metrics',
    tag: 'Operations',
    allow: 'operator',
    answers: { 200: Type.String({ contentMediaType: 'text/plain' }) },
  })
  async read(@Res() reply: FastifyReply, @Headers('accept') accept?: string): Promise<void> {
    // The gateway asks for JSON, to add up the metrics of the apps behind it.
    if (accept === 'application/json') await reply.send(await this.metrics.getMetricsAsJSON());
    else await reply.type(this.metrics.contentType).send(await this.metrics.metrics());
  }
}
