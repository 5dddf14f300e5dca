import { readStorable, schemaOf } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  Keyed,
  KeyHeader,
  Route,
  Tasks,
  WorldView,
  type Admission,
  type KeyedRequest,
} from '@leyline/platform';
import { Body, Controller } from '@nestjs/common';
import { Fork, stageFork } from './fork.js';
import { NewWorlds } from './new-worlds.js';

@Controller()
export class ForkController {
  constructor(
    private readonly newWorlds: NewWorlds,
    private readonly tasks: Tasks,
  ) {}

  @Route('POST', '/v1/worlds/:world/forks', {
    summary: 'Make a new world with this one’s history up to a moment, by default the present',
    tag: 'History',
    allow: 'operator',
    headers: KeyHeader,
    body: schemaOf(Fork),
    answers: { 201: WorldView },
  })
  fork(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<WorldView> {
    const fork = accepted(readStorable(Fork, json));
    return this.newWorlds.create(
      fork.id,
      keyed,
      () => this.tasks.run(stageFork, admission, fork),
      admission.world,
    );
  }
}
