import { QueryModule } from '@leyline/read-models';
import { runProcess, startApp } from '@leyline/platform';

await runProcess((config) =>
  startApp({ name: 'query', needs: ['DATABASE_URL'], modules: [QueryModule] }, config),
);
