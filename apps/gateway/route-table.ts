import { PlatformModule, routesOf, type RouteSpec } from '@leyline/platform';
import { CHRONICLE } from '../chronicle/app.js';
import { COMMAND } from '../command/app.js';
import { QUERY } from '../query/app.js';

/** The apps that have routes of their own, and the variable that lists the instances of each. */
export const SERVING_APPS = [
  { ...QUERY, variable: 'LEYLINE_QUERY_URLS' },
  { ...CHRONICLE, variable: 'LEYLINE_CHRONICLE_URLS' },
  { ...COMMAND, variable: 'LEYLINE_COMMAND_URLS' },
] as const;

export interface Destination {
  readonly route: RouteSpec;
  /** The names of the apps that serve it. */
  readonly apps: readonly string[];
}

/** Read from the apps' own modules, so a new route needs no change here. */
export function routeTable(): Destination[] {
  const own = SERVING_APPS.flatMap(({ name, modules }) =>
    routesOf(modules).map((route) => ({ route, apps: [name] })),
  );
  const everyApp = SERVING_APPS.map(({ name }) => name);
  return [...own, ...routesOf([PlatformModule]).map((route) => ({ route, apps: everyApp }))];
}
