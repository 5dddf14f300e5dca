import { CommandsServer } from '@leyline/delivery';
import { EngineModule, KafkaCommandsModule } from '@leyline/engine';
import { TokensModule, type AppDefinition } from '@leyline/platform';
import { RosterModule } from '@leyline/roster';

export const COMMAND: AppDefinition = {
  name: 'command',
  needs: ['DATABASE_URL'],
  modules: [EngineModule, RosterModule, TokensModule],
  withKafka: { modules: [KafkaCommandsModule], transport: CommandsServer },
};
