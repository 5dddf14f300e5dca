import { isList, isRecord, Refusal, refuse } from '@leyline/kernel';
import { Injectable } from '@nestjs/common';
import { AggregatorRegistry, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { Fleet } from './fleet.js';
import type { Instance } from './instance.js';

const SCRAPE_WITHIN_MS = 5000;

/** Undefined if the instance does not answer. */
async function scrape(instance: Instance, authorization?: string): Promise<object[] | Refusal | undefined> {
  try {
    const { statusCode, body } = await instance.request({
      method: 'GET',
      path: '/metrics',
      headers: { accept: 'application/json', authorization },
      signal: AbortSignal.timeout(SCRAPE_WITHIN_MS),
    });
    const answer = await body.json();
    if (statusCode === 200 && isList(answer)) return answer.filter(isRecord);
    if (statusCode < 500 && isRecord(answer)) return refuse(String(answer.code), String(answer.detail));
    return undefined;
  } catch {
    return undefined;
  }
}

/** Adds up the metrics of the apps, each by its own rule: counters are summed, and of a lag the greatest stands. */
@Injectable()
export class FleetMetrics {
  private readonly own = new Registry();
  private readonly scraped = new Gauge({
    name: 'leyline_instance_up',
    help: 'Whether the process gave its metrics to this scrape of the gateway',
    labelNames: ['app', 'url'],
    registers: [this.own],
  });

  constructor(private readonly fleet: Fleet) {
    collectDefaultMetrics({ register: this.own, labels: { app: 'gateway' } });
  }

  /** The apps check the caller's key, so nothing is shown until one of them has accepted it. */
  async gather(authorization: string | undefined): Promise<Registry | Refusal> {
    const { instances } = this.fleet;
    const answers = await Promise.all(instances.map((instance) => scrape(instance, authorization)));
    const metrics = answers.filter((answer) => Array.isArray(answer));
    if (metrics.length === 0) {
      const refusal = answers.find((answer) => answer instanceof Refusal);
      return refusal ?? refuse('unavailable', 'No app answers. Try again.');
    }
    instances.forEach(({ app, url }, index) =>
      this.scraped.set({ app, url }, Number(Array.isArray(answers[index]))),
    );
    return AggregatorRegistry.aggregate([...metrics, await this.own.getMetricsAsJSON()]);
  }
}
