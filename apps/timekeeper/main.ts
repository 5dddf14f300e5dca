import { runProcess, startApp } from '@leyline/platform';
import { TimekeeperModule } from '@leyline/timekeeping';

await runProcess((config) =>
  startApp(
    { name: 'timekeeper', needs: ['DATABASE_URL', 'LEYLINE_COMMAND_URLS'], modules: [TimekeeperModule] },
    config,
  ),
);
