import { nullable, Optional } from '@leyline/kernel';
import {
  Admitted,
  flagText,
  Page,
  pageOf,
  PageQuery,
  POSITION_HEADER,
  ReadQuery,
  Route,
  type Admission,
} from '@leyline/platform';
import { Database, Signals } from '@leyline/store';
import { Controller, Query, Res } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import {
  beginReadModel,
  checkpointsOf,
  listCheckpoints,
  unpark,
  type WorldCheckpoints,
} from '../checkpoints.js';
import { Reader } from '../queries/reader.js';

const parked = nullable(Type.String(), { description: 'Why it has stopped, if it has' });

const Status = Type.Object(
  {
    world: Type.String(),
    head: Type.Integer({ description: 'Where the log ends' }),
    position: Type.Integer({ description: 'What reads reflect' }),
    parked,
    rebuild: nullable(Type.Object({ position: Type.Integer(), parked })),
  },
  { title: 'ReadModelStatus' },
);
type Status = Static<typeof Status>;

class StatusQuery extends PageQuery {
  @Optional(flagText) parked?: boolean;
}

function statusOf({ world, head, checkpoints }: WorldCheckpoints): Status {
  const live = checkpoints.find(({ stage }) => stage === 'live');
  const building = checkpoints.find(({ stage }) => stage === 'building');
  const rebuild = building ? { position: building.position, parked: building.parked } : null;
  return { world, head, position: live?.position ?? 0, parked: live?.parked ?? null, rebuild };
}

/** These routes only leave word in the database; a projector does the work. */
@Controller()
export class ReadModelsController {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly reader: Reader,
  ) {}

  @Route('GET', '/v1/read-models', {
    summary: 'List how far each world’s read model has come, or only the parked ones',
    tag: 'Operations',
    allow: 'operator',
    query: StatusQuery,
    answers: { 200: Page(Status) },
  })
  async list(@Query() { after = '', limit, parked }: StatusQuery): Promise<Page<Status>> {
    const rows = await listCheckpoints(this.database, { after, limit: limit + 1, parked });
    return pageOf(rows.map(statusOf), limit, ({ world }) => world);
  }

  @Route('GET', '/v1/worlds/:world/read-model', {
    summary: 'See how far a world’s read model has come',
    tag: 'Operations',
    allow: 'narrator',
    query: ReadQuery,
    answers: { 200: Status },
  })
  async status(
    @Admitted() admission: Admission,
    @Query() { minPosition }: ReadQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Status> {
    await this.reader.reach(admission, minPosition);
    const status = statusOf(await checkpointsOf(this.database, admission.world.key));
    reply.header(POSITION_HEADER, status.position);
    return status;
  }

  @Route('POST', '/v1/worlds/:world/read-model/rebuild', {
    summary:
      'Make a world’s read model and snapshots again from its log. Reads use the old model until the new one has caught up.',
    tag: 'Operations',
    allow: 'operator',
    answers: { 202: Status },
  })
  async rebuild(@Admitted() admission: Admission): Promise<Status> {
    const { key, setup, log } = admission.world;
    await this.database.transaction((sql) => log.within(sql).snapshots.discard());
    await beginReadModel(this.database, key, 'building', setup.ruleset.stateVersion);
    return this.retry(admission);
  }

  @Route('POST', '/v1/worlds/:world/read-model/retry', {
    summary: 'Try a parked world again',
    tag: 'Operations',
    allow: 'operator',
    answers: { 202: Status },
  })
  async retry(@Admitted() admission: Admission): Promise<Status> {
    await unpark(this.database, admission.world.key);
    const status = statusOf(await checkpointsOf(this.database, admission.world.key));
    this.signals.send('reproject', admission.world.id);
    return status;
  }
}
