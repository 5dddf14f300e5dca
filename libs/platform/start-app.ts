import { Signals } from '@leyline/store';
import { Module, type NestApplicationOptions, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { CustomTransportStrategy } from '@nestjs/microservices';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Logger } from 'pino';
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
import { loadRulesets } from './rulesets/load-rulesets.js';
import type { Rulesets } from './rulesets/rulesets.js';

export interface AppDefinition {
  readonly name: string;
  /** The variables that it cannot run without. */
  readonly needs?: readonly (keyof Config)[];
  readonly modules: readonly Type[];
  /** What it adds when KAFKA_BROKERS is set. `transport` is a provider of one of those modules. */
  readonly withKafka?: {
    readonly modules: readonly Type[];
    readonly transport: Type<CustomTransportStrategy>;
  };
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

export function nestOptions(log: Logger): NestApplicationOptions {
  return { logger: nestLogger(log), bodyParser: false, abortOnError: false };
}

@Module({})
class AppModule {}

export async function startApp(
  { name, needs = [], modules, withKafka }: AppDefinition,
  config: Config,
  given?: Rulesets,
): Promise<StartedApp> {
  requireVariables(name, needs, config);
  const rulesets = given ?? (await loadRulesets(config));
  const log = createLog(name, config);
  const operatorKey = OperatorKey.load(config);
  const database = await openDatabase(config);
  const signals = new Signals(database.url);
  const metrics = new Registry();
  collectDefaultMetrics({ register: metrics, labels: { app: name } });

  const platform = PlatformModule.using({ config, operatorKey, database, signals, rulesets, metrics });
  const kafka = config.KAFKA_BROKERS && withKafka;
  let nest: NestFastifyApplication | undefined;
  const stop = async () => {
    await nest?.close();
    await signals.close();
    await database.close();
  };
  try {
    nest = await NestFactory.create<NestFastifyApplication>(
      { module: AppModule, imports: [platform, ...modules, ...(kafka?.modules ?? [])] },
      httpServer(config, log),
      nestOptions(log),
    );
    // It does not inherit the guard and the filter of the app, which are for HTTP.
    if (kafka) nest.connectMicroservice({ strategy: nest.get(kafka.transport) });
    serveDocs(nest, routesOf([...modules, PlatformModule]), rulesets);
    const url = await listen(nest, config);
    await nest.startAllMicroservices();
    log.info({ url, database: database.isEmbedded ? 'embedded' : 'postgresql' }, 'Listening');
    return { url, nest, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
