import { ChronicleModule } from '@leyline/history';
import { runProcess, startApp } from '@leyline/platform';

await runProcess((config) =>
  startApp({ name: 'chronicle', needs: ['DATABASE_URL'], modules: [ChronicleModule] }, config),
);
