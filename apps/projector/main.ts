import { ProjectorModule } from '@leyline/read-models';
import { runProcess, startApp } from '@leyline/platform';

await runProcess((config) =>
  startApp({ name: 'projector', needs: ['DATABASE_URL'], modules: [ProjectorModule] }, config),
);
