import { counted, quote } from '@leyline/kernel';
import { countWorldsByRuleset, Database } from '@leyline/store';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Registry } from 'prom-client';
import { Rulesets } from '../rulesets/rulesets.js';
import { databaseGauge } from './database-gauge.js';

const logger = new Logger('Rulesets');

/** Tells the operator of the worlds that this process cannot play: in the log as it starts, and in a gauge. */
@Injectable()
export class MissingRulesets implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly rulesets: Rulesets,
    registry: Registry,
  ) {
    databaseGauge(registry, 'leyline_unavailable_worlds', 'Worlds whose ruleset is not loaded', async () => [
      { value: (await this.find()).reduce((sum, { worlds }) => sum + worlds, 0) },
    ]);
  }

  async onModuleInit(): Promise<void> {
    for (const { ruleset, worlds } of await this.find())
      logger.warn(
        `LEYLINE_RULESETS lacks ${quote(ruleset)}, which leaves ${counted(worlds, 'world')} unavailable`,
      );
  }

  private async find() {
    return (await countWorldsByRuleset(this.database)).filter(({ ruleset }) => !this.rulesets.has(ruleset));
  }
}
