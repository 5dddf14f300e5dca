import { NewWorld, schemaOf } from '@leyline/kernel';
import { accepted, Route, WorldView } from '@leyline/platform';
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
    body: schemaOf(NewWorld),
    answers: { 201: WorldView },
  })
  async create(@Body() json: unknown): Promise<WorldView> {
    return accepted(await this.bus.execute(new CreateWorld(json)));
  }
}
