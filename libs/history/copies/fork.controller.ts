import { newSeed } from '@leyline/engine';
import {
  checkStorable,
  field,
  Field,
  OPERATOR,
  Optional,
  readBody,
  schemaOf,
  seedCommitment,
  WORLD_STREAM,
  WorldForked,
} from '@leyline/kernel';
import { accepted, Admitted, Route, WorldView, type Visit } from '@leyline/platform';
import { Body, Controller } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { AT_POSITION, AT_TIME, Moments } from '../moments.js';
import { NewWorlds } from './new-worlds.js';

class Fork {
  @Field(field.id, 'Of the new world') id!: string;
  @Optional(field.name, 'By default, the parent’s') name?: string;
  @Optional(field.whole(1, Number.MAX_SAFE_INTEGER), AT_POSITION) atPosition?: number;
  @Optional(field.seconds, AT_TIME) atTime?: number;
  @Optional(field.anyText(1000), 'The secret behind its dice from here on; random by default') seed?: string;
}

@Controller()
export class ForkController {
  constructor(
    private readonly moments: Moments,
    private readonly newWorlds: NewWorlds,
  ) {}

  @Route('POST', '/v1/worlds/:world/forks', {
    summary: 'Make a new world with this one’s history up to a moment, by default the present',
    tag: 'History',
    allow: 'operator',
    body: schemaOf(Fork),
    answers: { 201: WorldView },
  })
  async fork(@Admitted() { world: parent }: Visit, @Body() json: unknown): Promise<WorldView> {
    const fork = accepted(checkStorable(json) ?? readBody(Fork, json));
    const { position, time } = accepted(await this.moments.find(parent, fork));
    const { log, rules } = parent;
    const settings = { ...rules.settings, name: fork.name ?? rules.settings.name };
    const head = { position: position + 1, time };
    const seed = newSeed(head.position, fork.seed);
    const earlierSeeds = (await log.seeds()).filter(({ firstPosition }) => firstPosition <= position);
    const [own] = await log.load([WORLD_STREAM], position);

    return this.newWorlds.create(fork.id, settings, rules.ruleset, async (staged) => {
      await staged.copy(log, position);
      await staged.add([
        {
          ...head,
          stream: WORLD_STREAM,
          version: (own?.entry.version ?? 0) + 1,
          ...WorldForked({
            parent: parent.id,
            position,
            seedCommitment: seedCommitment(seed.seed, seed.salt),
          }),
          commandId: uuid(),
          actor: OPERATOR.id,
          recordedAt: new Date().toISOString(),
          last: true,
        },
      ]);
      await staged.index(head);
      return { head, seeds: [...earlierSeeds, seed], inherited: position };
    });
  }
}
