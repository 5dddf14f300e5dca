import { field, Field, readStorable, schemaOf, WORLD_STREAM, WorldRenamed } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  Keyed,
  KeyedReplies,
  KeyHeader,
  Route,
  WorldView,
  worldView,
  type KeyedRequest,
  type Admission,
} from '@leyline/platform';
import { Database, findWorld, newId } from '@leyline/store';
import { Body, Controller } from '@nestjs/common';
import { passIdleTime, readClock } from '../advance/keep-time.js';
import { Writers } from '../writer/writers.js';

class Renaming {
  @Field(field.name) name!: string;
}

@Controller()
export class RenameWorldController {
  constructor(
    private readonly database: Database,
    private readonly writers: Writers,
    private readonly replies: KeyedReplies,
  ) {}

  @Route('PATCH', '/v1/worlds/:world', {
    summary: 'Rename a world. Its id stays.',
    tag: 'Worlds',
    allow: 'judge',
    headers: KeyHeader,
    body: schemaOf(Renaming),
    answers: { 200: WorldView },
  })
  rename(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<WorldView> {
    const { name } = accepted(readStorable(Renaming, json));
    return this.replies.once<WorldView>(keyed, async (keep) => {
      // The reply need not be kept in the same commit: to give a world the name that it has records nothing.
      const view = await this.record(admission, name);
      await this.database.transaction((sql) => keep(sql, view));
      return view;
    });
  }

  private async record({ world, caller }: Admission, name: string): Promise<WorldView> {
    await this.writers.committerBeside(world).transact(async (pending) => {
      if ((await findWorld(pending.log.sql, world.id))?.settings.name === name) return;
      await pending.load([WORLD_STREAM]);
      await readClock(pending, false);
      passIdleTime(pending);
      pending.simulation.announce(WorldRenamed({ name }), { commandId: newId(), actor: caller.id });
      pending.name = name;
    });
    const head = await world.log.present();
    return worldView(world, { ...(await world.rules.at(head.position)).settings, name }, head);
  }
}
