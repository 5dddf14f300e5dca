export { startApp, type App, type AppName } from './app.js';
export { eventually } from './eventually.js';
export { startKafka, type Kafka } from './kafka.js';
export { clearLeftovers } from './leftovers.js';
export { startPgBouncer } from './pgbouncer.js';
export { claimPort } from './ports.js';
export { startPostgres, startQuickPostgres, type Postgres } from './postgres.js';
export type { Exit, Service } from './service.js';
export { tempFolder } from './temp-folder.js';
