import { RelayModule } from '@leyline/delivery';
import { EngineModule } from '@leyline/engine';
import { ChronicleModule } from '@leyline/history';
import { startApp, TokensModule, type Config, type Rulesets, type StartedApp } from '@leyline/platform';
import { ProjectorModule, QueryModule } from '@leyline/read-models';
import { InProcessTimekeeperModule } from '@leyline/timekeeping';

/** Every app in one process. */
export function startStandalone(config: Config, rulesets?: Rulesets): Promise<StartedApp> {
  const modules = [
    EngineModule,
    TokensModule,
    ProjectorModule,
    QueryModule,
    ChronicleModule,
    InProcessTimekeeperModule,
  ];
  const withKafka = config.KAFKA_BROKERS ? [RelayModule] : [];
  return startApp({ name: 'standalone', modules: [...modules, ...withKafka] }, config, rulesets);
}
