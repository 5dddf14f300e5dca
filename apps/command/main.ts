import { EngineModule } from '@leyline/engine';
import { runProcess, startApp, TokensModule } from '@leyline/platform';

await runProcess((config) =>
  startApp({ name: 'command', needs: ['DATABASE_URL'], modules: [EngineModule, TokensModule] }, config),
);
