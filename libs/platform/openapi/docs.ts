import type { INestApplication } from '@nestjs/common';
import { SwaggerModule } from '@nestjs/swagger';
import type { RouteSpec } from '../http/route.js';
import type { Rulesets } from '../rulesets/rulesets.js';
import { openApiDocument } from './document.js';

/** Serves `/openapi.json`, and Swagger UI at `/docs`. */
export function serveDocs(app: INestApplication, routes: readonly RouteSpec[], rulesets: Rulesets): void {
  SwaggerModule.setup('docs', app, () => openApiDocument(routes, [...rulesets.values()]), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Leyline API',
    // The default validator would send the document's address to an outside service.
    swaggerOptions: { validatorUrl: null, defaultModelsExpandDepth: 0 },
  });
}
