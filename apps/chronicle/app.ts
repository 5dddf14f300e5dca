import { ChronicleModule } from '@leyline/history';
import type { AppDefinition } from '@leyline/platform';
import { WebhooksModule } from '@leyline/webhooks';

export const CHRONICLE: AppDefinition = {
  name: 'chronicle',
  needs: ['DATABASE_URL'],
  modules: [ChronicleModule, WebhooksModule],
};
