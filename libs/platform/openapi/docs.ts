import { field, invalidField, Optional, quote, type Refusal } from '@leyline/kernel';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { SwaggerModule } from '@nestjs/swagger';
import { accepted } from '../http/problem.js';
import { readQuery } from '../http/query.js';
import type { RouteSpec } from '../http/route.js';
import type { Rulesets } from '../rulesets/rulesets.js';
import { rulesetDocument, wholeDocument } from './document.js';
import { jsonWithInt64 } from './int64.js';

const PATH = '/openapi.json';

class DocumentQuery {
  @Optional(field.anyText(200)) ruleset?: string;
}

/** Serves `/openapi.json`, and Swagger UI at `/docs`. */
export function serveDocs(
  app: NestFastifyApplication,
  routes: readonly RouteSpec[],
  rulesets: Rulesets,
): void {
  const written = new Map<string | undefined, string>();
  const documentFor = (id: string | undefined): object | Refusal => {
    if (id === undefined) return wholeDocument(routes, [...rulesets.values()]);
    const ruleset = rulesets.get(id);
    if (ruleset) return rulesetDocument(routes, ruleset);
    return invalidField('ruleset', `${quote(id)} is none of ${[...rulesets.keys()].join(', ')}`);
  };
  app
    .getHttpAdapter()
    .getInstance()
    .get(PATH, { config: { declared: true } }, ({ query }, reply) => {
      const { ruleset } = accepted(readQuery(DocumentQuery, query));
      const json = written.get(ruleset) ?? jsonWithInt64(accepted(documentFor(ruleset)));
      written.set(ruleset, json);
      return reply.type('application/json').send(json);
    });

  const urls = [...rulesets.values()].map(({ id, name }) => ({ name, url: `${PATH}?ruleset=${id}` }));
  // The page fetches whichever document is chosen, so it is given none of its own.
  const none = { openapi: '3.1.0', info: { title: 'Leyline', version: '' }, paths: {} };
  SwaggerModule.setup('docs', app, none, {
    raw: false,
    explorer: true,
    customSiteTitle: 'Leyline API',
    swaggerOptions: {
      spec: {},
      urls: [{ name: 'All rulesets', url: PATH }, ...urls],
      // The default validator would send the document's address to an outside service.
      validatorUrl: null,
      defaultModelsExpandDepth: 0,
    },
  });
}
