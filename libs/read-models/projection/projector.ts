import { EventSubscription, SubscriptionModule, type Subscriber } from '@leyline/delivery';
import type { WorldEvent } from '@leyline/kernel';
import { databaseGauge, Health, Loop, Rulesets, Worlds } from '@leyline/platform';
import { Database, Signals } from '@leyline/store';
import { Injectable, Module, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Registry } from 'prom-client';
import { backlog, projectionTotals, sweepRetired } from '../checkpoints.js';
import { Projection } from './projection.js';
import { SnapshotSweeper } from './snapshot-sweeper.js';
import { WorldFaults } from './world-faults.js';

const SURVEY_EVERY_MS = 1000;
const WORLDS_AT_ONCE = 4;

/** Keeps the read models up with the log: by what delivery brings, and from the log wherever that falls short. */
@Injectable()
class Projector implements Subscriber, OnApplicationBootstrap, OnApplicationShutdown {
  /** Worlds to read from the log, in turn. */
  private readonly behind = new Set<string>();
  private readonly faults = new WorldFaults('Projector');
  private readonly loop = new Loop('Projector', SURVEY_EVERY_MS, () => this.step());
  private lastSurvey = { at: 0, positions: new Map<string, number>() };
  private hasRetired = false;

  constructor(
    private readonly projection: Projection,
    private readonly subscription: EventSubscription,
    private readonly worlds: Worlds,
    private readonly database: Database,
    private readonly rulesets: Rulesets,
    signals: Signals,
    health: Health,
    registry: Registry,
  ) {
    signals.listen('reproject', (world) => this.wake(world));
    health.expectProgress('projector', () => this.loop.waitingSince);
    databaseGauge(
      registry,
      'leyline_projection_lag_events',
      'Events committed and not yet readable',
      async () => [{ value: (await projectionTotals(database)).lag }],
    );
    databaseGauge(
      registry,
      'leyline_parked_worlds',
      'Worlds with an event that cannot be projected',
      async () => [{ value: (await projectionTotals(database)).parked }],
    );
  }

  onApplicationBootstrap(): void {
    this.subscription.start(this);
    this.loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.subscription.stop(), this.loop.stop()]);
  }

  receive(id: string, epoch: number, events: readonly WorldEvent[]): Promise<void> {
    return this.faults.alone(id, async () => {
      const world = await this.worlds.find(id);
      // The topic keeps the records of a deleted world, under the id that this one may have taken.
      if (world && epoch >= world.incarnation && (await this.projection.fromKafka(world, events)))
        this.wake(id);
    });
  }

  wake(world: string): void {
    this.behind.add(world);
    this.loop.wake();
  }

  private async step(): Promise<boolean> {
    if (Date.now() - this.lastSurvey.at >= SURVEY_EVERY_MS) await this.survey();
    const turn = [...this.behind].slice(0, WORLDS_AT_ONCE);
    const outcomes = await Promise.allSettled(
      turn.map((id) =>
        this.faults.alone(id, async () => {
          // A world whose step fails is found again by the next survey.
          this.behind.delete(id);
          const world = await this.worlds.get(id);
          if (await this.projection.fromLog(world, () => this.wake(id))) this.behind.add(id);
        }),
      ),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    if (this.hasRetired) this.hasRetired = await sweepRetired(this.database);
    return this.behind.size > 0 || this.hasRetired;
  }

  /** Compares heads. A world that is behind, and has not moved since the last look, is not being delivered. */
  private async survey(): Promise<void> {
    const worlds = await backlog(this.database, this.rulesets.stateVersions);
    const { at, positions } = this.lastSurvey;
    for (const { world, position, needsBuilding } of worlds) {
      if (needsBuilding || at === 0 || positions.get(world) === position) this.behind.add(world);
    }
    this.lastSurvey = {
      at: Date.now(),
      positions: new Map(worlds.map(({ world, position }) => [world, position])),
    };
    this.hasRetired = true;
  }
}

@Module({ imports: [SubscriptionModule], providers: [Projection, Projector, SnapshotSweeper] })
export class ProjectorModule {}
