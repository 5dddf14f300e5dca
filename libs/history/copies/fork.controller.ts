import { checkStorable, field, Field, Optional, readBody, schemaOf, WorldForked } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  Keyed,
  KeyHeader,
  Route,
  WorldView,
  type KeyedRequest,
  type Admission,
} from '@leyline/platform';
import { currentEpoch } from '@leyline/store';
import { Body, Controller } from '@nestjs/common';
import { AT_POSITION, AT_TIME } from '../moment-query.js';
import { findMoment } from '../moments.js';
import { withFreshSeed } from './copied-seeds.js';
import { NewWorlds } from './new-worlds.js';
import { rewind } from './rewind.js';

class Fork {
  @Field(field.id, 'Of the new world') id!: string;
  @Optional(field.name, 'By default, the parent’s') name?: string;
  @Optional(field.integer(1, Number.MAX_SAFE_INTEGER), AT_POSITION) atPosition?: number;
  @Optional(field.seconds, AT_TIME) atTime?: number;
  @Optional(field.anyText(1000), 'The secret behind its dice from here on; random by default') seed?: string;
}

@Controller()
export class ForkController {
  constructor(private readonly newWorlds: NewWorlds) {}

  @Route('POST', '/v1/worlds/:world/forks', {
    summary: 'Make a new world with this one’s history up to a moment, by default the present',
    tag: 'History',
    allow: 'operator',
    headers: KeyHeader,
    body: schemaOf(Fork),
    answers: { 201: WorldView },
  })
  async fork(
    @Admitted() { world: parent }: Admission,
    @Body() json: unknown,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<WorldView> {
    const fork = accepted(checkStorable(json) ?? readBody(Fork, json));
    const { position, time, passedAt } = accepted(await findMoment(parent, fork));
    const { log, setup } = parent;
    const settings = { ...setup.firstSettings, name: fork.name ?? setup.name };
    const seeds = (await log.seeds()).filter(({ firstPosition }) => firstPosition <= position);
    const epoch = (await currentEpoch(log.sql)).current;
    const forked = (seedCommitment: string) => WorldForked({ parent: parent.id, position, seedCommitment });

    return this.newWorlds.create({ id: fork.id, settings, ruleset: setup.ruleset, keyed }, async (staged) => {
      await staged.copy(log, position);
      const head =
        passedAt === undefined ? { position, time } : await rewind(staged, { position, time }, passedAt);
      const filled = await withFreshSeed(staged, { head, seeds, epoch }, forked, fork.seed);
      await staged.index(filled.head);
      return filled;
    });
  }
}
