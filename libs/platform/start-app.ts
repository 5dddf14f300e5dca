import { RULESETS } from '@leyline/rulesets';
import { Signals } from '@leyline/store';
import { Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { OperatorKey } from './auth/operator-key.js';
import { BadConfiguration, type Config } from './config/config.js';
import { routesOf } from './http/route.js';
import { httpServer } from './http/server.js';
import { listen, type RunningApp } from './lifecycle.js';
import { createLog, nestLogger } from './logging.js';
import { openDatabase } from './open-database.js';
import { serveDocs } from './openapi/docs.js';
import { PlatformModule } from './platform.module.js';
import { Rulesets } from './worlds/rulesets.js';

export interface AppDefinition {
  readonly name: string;
  /** The variables that it cannot run without. */
  readonly needs?: readonly (keyof Config)[];
  readonly modules: readonly Type[];
}

export interface StartedApp extends RunningApp {
  readonly nest: NestFastifyApplication;
}

export function requireVariables(app: string, needs: readonly (keyof Config)[], config: Config): void {
  const missing = needs.filter((variable) => config[variable] === undefined);
  if (missing.length > 0) {
    throw new BadConfiguration(
      `The ${app} app needs ${missing.join(' and ')}. Only standalone runs without.`,
    );
  }
}

@Module({})
class AppModule {}

export async function startApp(
  { name, needs = [], modules }: AppDefinition,
  config: Config,
  rulesets = new Rulesets(RULESETS),
): Promise<StartedApp> {
  requireVariables(name, needs, config);
  const log = createLog(name, config);
  const operatorKey = OperatorKey.load(config);
  const database = await openDatabase(config);
  const signals = new Signals(database.url);
  const metrics = new Registry();
  collectDefaultMetrics({ register: metrics, labels: { app: name } });

  const platform = PlatformModule.using({ config, operatorKey, database, signals, rulesets, metrics });
  const nest = await NestFactory.create<NestFastifyApplication>(
    { module: AppModule, imports: [platform, ...modules] },
    httpServer(config, log),
    { logger: nestLogger(log), bodyParser: false, abortOnError: false },
  );
  serveDocs(nest, routesOf([...modules, PlatformModule]), rulesets);
  const url = await listen(nest, config);
  log.info({ url, database: database.url ? 'postgresql' : 'embedded' }, 'Listening');
  return {
    url,
    nest,
    async stop() {
      await nest.close();
      await signals.close();
      await database.close();
    },
  };
}
