import { Abort, refuse } from '@leyline/kernel';
import { accepted } from '@leyline/platform';
import { Controller, Get, Headers, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { FleetMetrics } from './fleet-metrics.js';
import { Fleet } from './fleet.js';

/** Every app has these routes for itself. At the gateway they speak for all of them. */
export const ANSWERED_HERE = ['/health/live', '/health/ready', '/metrics'];

@Controller()
export class FleetController {
  constructor(
    private readonly fleet: Fleet,
    private readonly metrics: FleetMetrics,
  ) {}

  @Get('/health/live')
  live(): { status: string } {
    return { status: 'live' };
  }

  @Get('/health/ready')
  async ready(): Promise<{ status: string }> {
    const faults = await this.fleet.faults();
    if (faults.length > 0) throw new Abort(refuse('unavailable', faults.join(' ')));
    return { status: 'ready' };
  }

  @Get('/metrics')
  async read(@Res() reply: FastifyReply, @Headers('authorization') authorization?: string): Promise<void> {
    const registry = accepted(await this.metrics.gather(authorization));
    await reply.type(registry.contentType).send(await registry.metrics());
  }
}
