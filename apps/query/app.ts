import type { AppDefinition } from '@leyline/platform';
import { QueryModule } from '@leyline/read-models';

export const QUERY: AppDefinition = { name: 'query', needs: ['DATABASE_URL'], modules: [QueryModule] };
