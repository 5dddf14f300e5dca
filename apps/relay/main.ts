import { RelayModule } from '@leyline/delivery';
import { runProcess, startApp } from '@leyline/platform';

await runProcess((config) =>
  startApp({ name: 'relay', needs: ['DATABASE_URL', 'KAFKA_BROKERS'], modules: [RelayModule] }, config),
);
