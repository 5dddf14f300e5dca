import { EngineModule } from '@leyline/engine';
import { TokensModule, type AppDefinition } from '@leyline/platform';

export const COMMAND: AppDefinition = {
  name: 'command',
  needs: ['DATABASE_URL'],
  modules: [EngineModule, TokensModule],
};
