import { Refusal } from '@leyline/kernel';
import { Loop, Rulesets, Tasks, Worlds } from '@leyline/platform';
import { Database, unsweptWorlds } from '@leyline/store';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { PROJECTOR, sweep } from './tasks.js';
import { WorldFaults } from './world-faults.js';

const SURVEY_EVERY_MS = 5000;

/** Makes the snapshots that worlds lack, a step of each world in turn. Reads are right meanwhile, and only slower. */
@Injectable()
export class SnapshotSweeper implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly loop = new Loop('Snapshots', SURVEY_EVERY_MS, () => this.step());
  private readonly waiting = new Set<string>();
  private readonly faults = new WorldFaults('Snapshots');
  private surveyedAt = 0;

  constructor(
    private readonly worlds: Worlds,
    private readonly database: Database,
    private readonly rulesets: Rulesets,
    private readonly tasks: Tasks,
  ) {}

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onApplicationShutdown(): Promise<void> {
    return this.loop.stop();
  }

  private async step(): Promise<boolean> {
    if (this.database.isDiskFull()) return false;
    if (Date.now() - this.surveyedAt >= SURVEY_EVERY_MS) {
      for (const id of await unsweptWorlds(this.database, this.rulesets.stateVersions)) this.waiting.add(id);
      this.surveyedAt = Date.now();
    }
    const [id] = this.waiting;
    if (id === undefined) return false;
    this.waiting.delete(id);
    await this.faults.alone(id, async () => {
      const world = await this.worlds.find(id);
      const swept = world && (await this.tasks.run(sweep, { world, caller: PROJECTOR }, undefined));
      // The next survey finds a world again whose task was refused.
      if (!swept || swept instanceof Refusal) return;
      if (swept.fault !== undefined) throw new Error(swept.fault);
      if (swept.more) this.waiting.add(id);
    });
    return true;
  }
}
