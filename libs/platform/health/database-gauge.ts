import { DatabaseUnavailable } from '@leyline/store';
import { Logger } from '@nestjs/common';
import { Gauge, type Registry } from 'prom-client';

const logger = new Logger('Metrics');

export interface MetricSample {
  readonly world?: string;
  readonly value: number;
}

/**
 * A gauge that is read from the database at each scrape, so every instance reports the same value.
 * While the database is down it has no samples, and the other metrics are still served.
 */
export function databaseGauge(
  registry: Registry,
  name: string,
  help: string,
  read: () => Promise<readonly MetricSample[]>,
): void {
  new Gauge({
    name,
    help,
    labelNames: ['world'],
    aggregator: 'max',
    registers: [registry],
    async collect() {
      const readings = await read().catch((error: unknown) => {
        if (!(error instanceof DatabaseUnavailable)) logger.error(error);
        return [];
      });
      this.reset();
      for (const { value, ...labels } of readings) this.set(labels, value);
    },
  });
}
