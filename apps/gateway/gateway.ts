import {
  ConsoleModule,
  createLog,
  httpServer,
  listen,
  loadRulesets,
  nestOptions,
  ProblemFilter,
  requireVariables,
  serveDocs,
  type Config,
  type RunningApp,
} from '@leyline/platform';
import { Module } from '@nestjs/common';
import { APP_FILTER, NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Fleet } from './fleet.js';
import { FleetController } from './fleet.controller.js';
import { FleetMetrics } from './fleet-metrics.js';
import { forwarding } from './forwarding.js';
import { routeTable, SERVING_APPS } from './route-table.js';

@Module({
  imports: [ConsoleModule],
  controllers: [FleetController],
  providers: [FleetMetrics, { provide: APP_FILTER, useClass: ProblemFilter }],
})
class GatewayModule {}

/** One front door for the separate apps. It holds no state and no secret: the apps say who may do what. */
export async function startGateway(config: Config): Promise<RunningApp> {
  requireVariables(
    'gateway',
    SERVING_APPS.map(({ variable }) => variable),
    config,
  );
  const rulesets = await loadRulesets(config);
  const log = createLog('gateway', config);
  const fleet = new Fleet(config);
  const nest = await NestFactory.create<NestFastifyApplication>(
    { module: GatewayModule, providers: [{ provide: Fleet, useValue: fleet }] },
    httpServer(config, log),
    nestOptions(log),
  );
  const table = routeTable();
  await nest.register(forwarding(table, fleet));
  serveDocs(
    nest,
    table.map(({ route }) => route),
    rulesets,
  );
  const url = await listen(nest, config);
  fleet.watch();
  log.info({ url }, 'Listening');
  return {
    url,
    async stop() {
      await nest.close();
      await fleet.close();
    },
  };
}
