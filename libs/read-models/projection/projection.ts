import { Refusal, type WorldEvent } from '@leyline/kernel';
import { Tasks, type KnownWorld } from '@leyline/platform';
import { Database, DatabaseUnavailable, Signals } from '@leyline/store';
import { Injectable, Logger } from '@nestjs/common';
import { Counter, Registry } from 'prom-client';
import { beginReadModel, checkpointsOf, goLive, park, retire, type Checkpoint } from '../checkpoints.js';
import { project } from './project.js';
import { catchUp, FAR_BEHIND, PROJECTOR } from './tasks.js';

const logger = new Logger('Projector');

/** The events that follow straight on from a position, up to the end of the last whole command among them. */
function continuation(events: readonly WorldEvent[], position: number): WorldEvent[] {
  const rest = events.slice(
    Math.max(
      0,
      events.findIndex((event) => event.position > position),
    ),
  );
  const end = rest.findIndex((event, index) => event.position !== position + 1 + index);
  const run = end < 0 ? rest : rest.slice(0, end);
  return run.slice(0, run.findLastIndex(({ last }) => last) + 1);
}

/** Moves one world's read models on by a step. Any number of projectors may do so at once. */
@Injectable()
export class Projection {
  private readonly projected: Counter<'source'>;
  /** By read model: a task is catching it up, or the last one could not. */
  private readonly apart = new Map<number, 'under way' | 'stuck'>();

  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly tasks: Tasks,
    registry: Registry,
  ) {
    this.projected = new Counter({
      name: 'leyline_projected_events_total',
      help: 'Events applied to read models, by where they were read: kafka or log',
      labelNames: ['source'],
      registers: [registry],
    });
  }

  /** Returns whether the events left anything for the log to supply: a gap, or the rest of a command. */
  async fromKafka(world: KnownWorld, events: readonly WorldEvent[]): Promise<boolean> {
    const { live } = await this.stand(world);
    if (!live || !this.canMove(world, live)) return false;
    const run = continuation(events, live.position);
    const last = run.at(-1);
    if (last) {
      // After a restore from backup, the topic holds events that this database never had. An advance that
      // the backup caught halfway goes on under the same command id, so the time of recording must match too.
      const [stored] = await world.log.events.read({ after: last.position - 1, limit: 1 });
      if (stored?.commandId !== last.commandId || stored.recordedAt !== last.recordedAt) return true;
      if (!(await this.apply(world, live, 'kafka', () => Promise.resolve(run)))) return true;
    }
    return events.some(({ position }) => position > (last ?? live).position);
  }

  /** Returns whether there is more to do now. What it leaves to a task calls `wake` when that ends. */
  async fromLog(world: KnownWorld, wake: () => void): Promise<boolean> {
    const { stateVersion } = world.setup.ruleset;
    const { head, live, building } = await this.stand(world);
    if (building && building.stateVersion < stateVersion) {
      await retire(this.database, building);
      return true;
    }
    if (live && live.stateVersion < stateVersion && !building) {
      await beginReadModel(this.database, world.key, 'building', stateVersion);
      return true;
    }
    let more = false;
    for (const checkpoint of [live, building]) {
      if (!checkpoint || !this.canMove(world, checkpoint)) continue;
      if (this.leavesToTask(world, checkpoint, head, wake)) continue;
      let { position } = checkpoint;
      if (position < head) {
        const read = () =>
          world.log.events.wholeCommands(checkpoint.position, () => this.database.progressed());
        position = (await this.apply(world, checkpoint, 'log', read)) ?? position;
      }
      if (position < head) more = true;
      else if (checkpoint === building && !(await this.promote(world, checkpoint))) more = true;
    }
    return more;
  }

  /** After a fork, a season or a wide retcon, the thread that decides commands would be busy for seconds. */
  private leavesToTask(
    world: KnownWorld,
    { id, position }: Checkpoint,
    head: number,
    wake: () => void,
  ): boolean {
    if (this.apart.get(id) === 'under way') return true;
    if (this.apart.delete(id) || head - position <= FAR_BEHIND || this.database.isDiskFull()) return false;
    this.apart.set(id, 'under way');
    void this.tasks.run(catchUp, { world, caller: PROJECTOR }, id).then((applied) => {
      if (applied instanceof Refusal || applied === 0) this.apart.set(id, 'stuck');
      else {
        this.apart.delete(id);
        this.projected.inc({ source: 'log' }, applied);
        this.signals.send('projected', world.id);
      }
      wake();
    });
    return true;
  }

  private async stand(
    world: KnownWorld,
  ): Promise<{ head: number; live?: Checkpoint; building?: Checkpoint }> {
    const { head, checkpoints } = await checkpointsOf(this.database, world.key);
    const [live, building] = ['live', 'building'].map((wanted) =>
      checkpoints.find(({ stage }) => stage === wanted),
    );
    if (live) return { head, live, building };
    await beginReadModel(this.database.despiteFullDisk, world.key, 'live', world.setup.ruleset.stateVersion);
    return this.stand(world);
  }

  private canMove({ setup }: KnownWorld, { parked, stateVersion }: Checkpoint): boolean {
    return parked === null && stateVersion === setup.ruleset.stateVersion;
  }

  private async promote(world: KnownWorld, building: Checkpoint): Promise<boolean> {
    if (!(await goLive(this.database, world.key, building))) return false;
    logger.log({ world: world.id, msg: 'The read model is rebuilt' });
    this.signals.send('projected', world.id);
    return true;
  }

  /** Returns the position reached, if it moved. Only the log's own events can park a world. */
  private async apply(
    world: KnownWorld,
    checkpoint: Checkpoint,
    source: 'kafka' | 'log',
    read: () => Promise<readonly WorldEvent[]>,
  ): Promise<number | undefined> {
    try {
      const events = await read();
      if (events.length === 0) throw new Error(`The log has no event after position ${checkpoint.position}.`);
      // What was acknowledged must become readable. A rebuild can wait.
      const database = checkpoint.stage === 'live' ? this.database.despiteFullDisk : this.database;
      if (!(await project(database, world, checkpoint, events))) return undefined;
      this.projected.inc({ source }, events.length);
      if (checkpoint.stage === 'live') this.signals.send('projected', world.id);
      return events.at(-1)?.position;
    } catch (error) {
      if (error instanceof DatabaseUnavailable) throw error;
      if (source === 'log') {
        const reason = error instanceof Error ? error.message : String(error);
        logger.error({ world: world.id, position: checkpoint.position, msg: `Parked: ${reason}` });
        await park(this.database, checkpoint, reason);
      }
      return undefined;
    }
  }
}
