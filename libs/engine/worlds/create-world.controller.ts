import { NewWorld, schemaOf } from '@leyline/kernel';
import { accepted, Keyed, KeyHeader, Route, WorldView, type KeyedRequest } from '@leyline/platform';
import { Body, Controller } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { CreateWorld } from './create-world.handler.js';

@Controller()
export class CreateWorldController {
  constructor(private readonly bus: CommandBus) {}

  @Route('POST', '/v1/worlds', {
    summary: 'Create a world',
    tag: 'Worlds',
    allow: 'operator',
    headers: KeyHeader,
    body: schemaOf(NewWorld),
    answers: { 201: WorldView },
  })
  async create(@Body() json: unknown, @Keyed() keyed?: KeyedRequest): Promise<WorldView> {
    return accepted(await this.bus.execute(new CreateWorld(json, keyed)));
  }
}
