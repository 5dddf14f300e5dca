import { EngineModule, CreateWorld, SendCommand } from '@leyline/engine';
import { OPERATOR, Refusal, type EventData } from '@leyline/kernel';
import {
  accepted,
  readConfig,
  startApp as startInProcess,
  TokensModule,
  Worlds,
  type KnownWorld,
  type StartedApp,
} from '@leyline/platform';
import { Database } from '@leyline/store';
import { CommandBus } from '@nestjs/cqrs';
import { startApp, type App, type AppName, type Postgres } from '../services/index.js';

export const OPERATOR_KEY = 'the-operator-key-of-the-benchmark';

/** Sends a command, and gives the code of its refusal, if any. */
export type Send = (name: string, body: EventData) => Promise<string | undefined>;

export interface Bench {
  readonly postgres: Postgres;
  readonly runs: number;
  /** Of one run under load. */
  readonly seconds: number;
  /** Divides every size, for a quick look. */
  readonly shrink: number;
}

export const SETTINGS = {
  LEYLINE_OPERATOR_KEY: OPERATOR_KEY,
  LEYLINE_LOG_LEVEL: 'error',
  LEYLINE_RATE_LIMIT: '1000000',
};

export function startOn(url: string, name: AppName, more: Record<string, string> = {}): Promise<App> {
  return startApp(name, { ...SETTINGS, DATABASE_URL: url, ...more });
}

/** The command app inside this process, reached by its CommandBus. */
export class Engine {
  readonly database: Database;
  private readonly bus: CommandBus;

  private constructor(private readonly app: StartedApp) {
    this.bus = app.nest.get(CommandBus);
    this.database = app.nest.get(Database);
  }

  static async on(url: string): Promise<Engine> {
    const config = readConfig({ ...SETTINGS, DATABASE_URL: url, PORT: '0' });
    return new Engine(
      await startInProcess({ name: 'command', modules: [EngineModule, TokensModule] }, config),
    );
  }

  async createWorld(id: string): Promise<KnownWorld> {
    accepted(await this.bus.execute(new CreateWorld({ id, ruleset: 'eldritch', seed: id })));
    return this.world(id);
  }

  world(id: string): Promise<KnownWorld> {
    return this.app.nest.get(Worlds).get(id);
  }

  sender(world: KnownWorld): Send {
    return async (name, body) => {
      const answer = await this.bus.execute(new SendCommand({ world, caller: OPERATOR }, name, body));
      if (answer instanceof Refusal) return answer.code;
      while ('job' in answer && (await world.log.writerState()).job)
        await new Promise((wake) => setTimeout(wake, 50));
      return undefined;
    };
  }

  stop(): Promise<void> {
    return this.app.stop();
  }
}
