import { Database, Signals } from '@leyline/store';
import { Global, Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import { Registry } from 'prom-client';
import { AccessGuard } from './auth/access.guard.js';
import { AccessControl } from './auth/access-control.js';
import { Grants } from './auth/grants.js';
import { OperatorKey } from './auth/operator-key.js';
import { Config } from './config/config.js';
import { DeletedMeanwhile } from './deleted-meanwhile.js';
import { DatabaseHealth } from './health/database-health.js';
import { Health } from './health/health.js';
import { HealthController } from './health/health.controller.js';
import { MissingRulesets } from './health/missing-rulesets.js';
import { ProblemFilter } from './http/problem.filter.js';
import { KeyedReplies } from './idempotency/keyed-replies.js';
import { InputGuard } from './input.guard.js';
import { JobsController } from './jobs/jobs.controller.js';
import { Jobs, JobTimes } from './jobs/jobs.js';
import { Rulesets } from './rulesets/rulesets.js';
import { TaskReplies } from './tasks/task-replies.js';
import { TaskLimits, Tasks } from './tasks/tasks.js';
import { Heads } from './worlds/heads.js';
import { RulesetsController } from './worlds/rulesets.controller.js';
import { Worlds } from './worlds/worlds.js';

/** What an app is handed when it starts, and what outlives it when it stops. */
export interface Resources {
  readonly config: Config;
  readonly operatorKey: OperatorKey;
  readonly database: Database;
  readonly signals: Signals;
  readonly rulesets: Rulesets;
  readonly metrics: Registry;
}

const SERVICES = [
  Worlds,
  Grants,
  AccessControl,
  KeyedReplies,
  Health,
  Jobs,
  JobTimes,
  Heads,
  Tasks,
  TaskLimits,
  TaskReplies,
];

@Global()
@Module({
  controllers: [HealthController, RulesetsController, JobsController],
  providers: [
    ...SERVICES,
    DatabaseHealth,
    DeletedMeanwhile,
    MissingRulesets,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_GUARD, useClass: InputGuard },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
  exports: SERVICES,
})
export class PlatformModule {
  static using(resources: Resources): DynamicModule {
    const providers = [
      { provide: Config, useValue: resources.config },
      { provide: OperatorKey, useValue: resources.operatorKey },
      { provide: Database, useValue: resources.database },
      { provide: Signals, useValue: resources.signals },
      { provide: Rulesets, useValue: resources.rulesets },
      { provide: Registry, useValue: resources.metrics },
    ];
    return { module: PlatformModule, imports: [CqrsModule.forRoot()], providers, exports: providers };
  }
}
