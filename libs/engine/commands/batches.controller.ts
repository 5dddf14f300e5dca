import { checkSender, checkStorable, readBody, Refusal, schemaOf } from '@leyline/kernel';
import {
  accepted,
  AccessControl,
  Admitted,
  bearerOf,
  hashOf,
  Keyed,
  KeyedReplies,
  KeyHeader,
  Route,
  type Admission,
  type KeyedRequest,
} from '@leyline/platform';
import { Body, Controller, Headers } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { BatchReply, BatchRequest, SendBatch } from './send-batch.js';

@Controller()
export class BatchesController {
  constructor(
    private readonly bus: CommandBus,
    private readonly accessControl: AccessControl,
    private readonly keys: KeyedReplies,
  ) {}

  @Route('POST', '/v1/worlds/:world/batches', {
    name: 'sendBatch',
    summary: 'Send many commands, to be decided in order',
    tag: 'Commands',
    allow: 'token',
    isPlay: true,
    headers: KeyHeader,
    body: schemaOf(BatchRequest),
    answers: { 200: BatchReply },
  })
  async send(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Headers('authorization') authorization: string | undefined,
    @Keyed() keyed: KeyedRequest | undefined,
  ): Promise<BatchReply> {
    const request = accepted(checkSender(admission.caller) ?? readBody(BatchRequest, json));
    const { commands, atomic = false } = request;
    const limit = accepted(
      await this.accessControl.countBatch(bearerOf(authorization), commands.length, atomic),
    );
    if (!keyed) return accepted(await this.bus.execute(new SendBatch(admission, request, limit)));

    // The journal answers each command again. All that is kept of the batch is that its key is taken.
    const storable = commands.map((command) => (checkStorable(command, '', 0) ? null : command));
    const take = await this.keys.checkUnused(keyed, { atomic, commands: storable });
    const keyPrefix = hashOf(keyed.key).slice(0, 32);
    const reply = await this.bus.execute(new SendBatch(admission, request, limit, keyPrefix));
    if (!(reply instanceof Refusal) && reply.items.some(({ status }) => status < 300)) await take();
    return accepted(reply);
  }
}
