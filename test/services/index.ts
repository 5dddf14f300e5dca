export { startApp, type App, type AppName } from './app.js';
export { eventually } from './eventually.js';
export { startKafka, type Kafka, type KafkaOptions } from './kafka.js';
export { clearLeftovers } from './leftovers.js';
export { startPgBouncer, type PgBouncer } from './pgbouncer.js';
export { claimPort, type PortClaim } from './ports.js';
export { startPostgres, type Postgres, type PostgresOptions } from './postgres.js';
export type { Exit, Service } from './service.js';
export { tempFolder, type TempFolder } from './temp-folder.js';
