import { setFlagsFromString } from 'node:v8';
import { isRecord } from '@leyline/kernel';
import { Logger } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { BadConfiguration, readConfig, type Config } from './config/config.js';

/** A stop that takes longer is stuck on a dependency. Nothing acknowledged is lost by leaving. */
const STOP_WITHIN_MS = 15_000;

export interface RunningApp {
  readonly url: string;
  stop(): Promise<void>;
}

export async function listen(app: NestFastifyApplication, { PORT, HOST }: Config): Promise<string> {
  await app.init();
  try {
    await app.listen(PORT, HOST);
  } catch (error) {
    const taken = isRecord(error) && error.code === 'EADDRINUSE';
    throw new BadConfiguration(
      taken
        ? `PORT ${PORT} is in use. Set another.`
        : `HOST and PORT cannot be listened on: ${String(error)}`,
    );
  }
  return app.getUrl();
}

/** Runs an app as this process: from the environment, until SIGTERM or SIGINT. */
export async function runProcess(start: (config: Config) => Promise<RunningApp>): Promise<void> {
  // Left to itself on a large machine, V8 lets garbage grow to three times what the cache holds.
  // A tighter bound brings more full collections, and each holds commands up.
  setFlagsFromString('--heap-growing-percent=150');
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  let app: RunningApp;
  try {
    app = await start(readConfig(process.env));
  } catch (error) {
    console.error(error instanceof BadConfiguration ? `Leyline cannot start. ${error.message}` : error);
    process.exit(1);
  }
  await signalled;
  const logger = new Logger('Process');
  setTimeout(() => {
    logger.warn('Leaving without waiting any longer for work in hand');
    process.exit(1);
  }, STOP_WITHIN_MS);
  await app.stop();
  logger.log('Stopped');
  process.exit(0);
}
