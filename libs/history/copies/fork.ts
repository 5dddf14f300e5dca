import { field, Field, Optional, WorldForked, type Head } from '@leyline/kernel';
import { accepted, tasksIn, type TaskContext } from '@leyline/platform';
import { currentEpoch, type StagedWorld } from '@leyline/store';
import { AT_POSITION, AT_TIME } from '../moment-query.js';
import { findMoment } from '../moments.js';
import { withFreshSeed } from './copied-seeds.js';
import { rewind } from './rewind.js';
import { stage, type Unpublished } from './staging.js';
import { assertNoErasureAfter } from './unerased.js';

export class Fork {
  @Field(field.id, 'Of the new world') id!: string;
  @Optional(field.name, 'By default, the parent’s') name?: string;
  @Optional(field.integer(1, Number.MAX_SAFE_INTEGER), AT_POSITION) atPosition?: number;
  @Optional(field.seconds, AT_TIME) atTime?: number;
  @Optional(field.anyText(1000), 'The secret behind its dice from here on; random by default') seed?: string;
}

/** Time that a running clock had passed is a tick in the fork, as it would have been in the parent. */
async function reach(staged: StagedWorld, { position, time }: Head): Promise<Head> {
  const last = { position, time: await staged.log.events.timeAt(position) };
  const { clock, keptUntil } = await staged.log.worldState(position);
  const hasRun = clock.mode !== 'paused' && time > last.time;
  return hasRun ? staged.passIdleTime(last, time, keptUntil) : { position, time };
}

async function forkOf({ world: parent, database }: TaskContext, fork: Fork): Promise<Unpublished> {
  const { position, time, passedAt } = accepted(await findMoment(parent, fork));
  const { log, setup, incarnation } = parent;
  const settings = { ...setup.firstSettings, name: fork.name ?? setup.name };
  const seeds = (await log.seeds()).filter(({ firstPosition }) => firstPosition <= position);
  const epoch = (await currentEpoch(log.sql)).current;
  const forked = (seedCommitment: string) =>
    WorldForked({
      parent: parent.id,
      ...(incarnation > 0 && { parentIncarnation: incarnation }),
      position,
      seedCommitment,
    });

  return stage(database, setup.ruleset, settings, async (staged) => {
    const begun = await log.head();
    await staged.copy(log, position);
    const moment = { position, time };
    const head = await (passedAt === undefined ? reach(staged, moment) : rewind(staged, moment, passedAt));
    const filled = await withFreshSeed(staged, { head, seeds, epoch }, forked, fork.seed);
    await staged.index(filled.head);
    await assertNoErasureAfter(log, begun.position);
    return filled;
  });
}

const task = tasksIn('libs/history/copies/fork.js');

export const stageFork = task('fork', forkOf, { isRepeatable: false });
