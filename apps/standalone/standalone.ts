import { CommandsServer, RelayModule } from '@leyline/delivery';
import { EngineModule, KafkaCommandsModule } from '@leyline/engine';
import { ChronicleModule } from '@leyline/history';
import {
  BackupModule,
  ConsoleModule,
  SignInModule,
  startApp,
  TokensModule,
  type Config,
  type Rulesets,
  type StartedApp,
} from '@leyline/platform';
import { ProjectorModule, QueryModule } from '@leyline/read-models';
import { RosterModule } from '@leyline/roster';
import { InProcessTimekeeperModule } from '@leyline/timekeeping';
import { WebhooksModule } from '@leyline/webhooks';

/** Every app in one process. */
export function startStandalone(config: Config, rulesets?: Rulesets): Promise<StartedApp> {
  const modules = [
    EngineModule,
    RosterModule,
    TokensModule,
    ProjectorModule,
    QueryModule,
    ChronicleModule,
    WebhooksModule,
    InProcessTimekeeperModule,
    ConsoleModule,
    SignInModule,
    BackupModule,
  ];
  const withKafka = { modules: [RelayModule, KafkaCommandsModule], transport: CommandsServer };
  return startApp({ name: 'standalone', modules, withKafka }, config, rulesets);
}
