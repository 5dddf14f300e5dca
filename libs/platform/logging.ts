import { Socket } from 'node:net';
import type { LoggerService } from '@nestjs/common';
import { pino, type Level, type Logger, type LoggerOptions } from 'pino';
import type { Config } from './config/config.js';

/**
 * Set when standard output is a file. On a full disk pino's own writer ends the process, or spins
 * as it exits. Node's loses the line, and goes on.
 */
const logFile = unlessSocket(process.stdout)?.on('error', () => undefined);

function unlessSocket(stream: NodeJS.WritableStream): NodeJS.WritableStream | undefined {
  return stream instanceof Socket ? undefined : stream;
}

/** One JSON object a line, on standard output. */
export function createLog(app: string, config: Config): Logger {
  const options: LoggerOptions = {
    level: config.LEYLINE_LOG_LEVEL,
    base: { app, pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // A database error's other fields repeat the row that failed, which may hold a seed.
    serializers: {
      err: (error: Error) => ({ type: error.constructor.name, message: error.message, stack: error.stack }),
    },
  };
  return pino(options, logFile);
}

/** These announce each module and route at every start. */
const NEST_CHATTER = ['NestFactory', 'InstanceLoader', 'RoutesResolver', 'RouterExplorer', 'NestApplication'];

/** Sends what goes through Nest's `Logger` to the log. */
export function nestLogger(log: Logger): LoggerService {
  const at =
    (level: Level) =>
    (message: unknown, ...rest: unknown[]) => {
      const context = rest.at(-1);
      if (level === 'info' && NEST_CHATTER.includes(String(context))) return;
      if (message instanceof Error) log[level]({ context, err: message }, message.message);
      else if (typeof message === 'object') log[level]({ context, ...message });
      else log[level]({ context, msg: message });
    };
  return { log: at('info'), warn: at('warn'), error: at('error'), debug: at('debug'), fatal: at('fatal') };
}
