import { advanceTime, Pending, retcon, takesTime, type CommandSignature } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  componentRef,
  deferring,
  JobView,
  KeyHeader,
  located,
  Route,
  type Admission,
} from '@leyline/platform';
import { Body, Controller, Headers, Param, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Type, type TSchema } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { SendCommand, type Deferred, type Reply } from './send-command.js';

function answersTo(command: CommandSignature): Record<number, TSchema> {
  const reply = Type.Object({
    commandId: Type.String(),
    position: Type.Integer({ description: 'Pass it as `minPosition` to read what the command did' }),
    time: Type.Integer(),
    result: takesTime(command) ? Type.Union([command.result, Pending]) : command.result,
    events: Type.Array(componentRef('Event')),
  });
  if (command === advanceTime) return { 200: reply, 202: Type.Object({ job: JobView }) };
  return command === retcon ? { 200: reply, 202: deferring(reply) } : { 200: reply };
}

@Controller()
export class CommandsController {
  constructor(private readonly bus: CommandBus) {}

  @Route('POST', '/v1/worlds/:world/commands/:command', {
    summary: 'Send a command',
    tag: 'Commands',
    allow: 'token',
    isPlay: true,
    headers: KeyHeader,
    body: Type.Object({}),
    answers: { 200: null },
    variants: (ruleset) =>
      [...ruleset.commands.values()].map((command) => ({
        path: `/v1/worlds/:world/commands/${command.name}`,
        summary: command.summary,
        allow: command.role === 'judge' ? 'judge' : 'token',
        body: componentRef(`${ruleset.id}.commands.${command.name}`),
        answers: answersTo(command),
      })),
  })
  async send(
    @Admitted() admission: Admission,
    @Param('command') name: string,
    @Body() json: unknown,
    @Headers('idempotency-key') key: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Reply | Deferred> {
    const answer = accepted(
      await this.bus.execute(new SendCommand(admission, name, json === undefined ? {} : json, key)),
    );
    return located(answer, admission.world, reply);
  }
}
