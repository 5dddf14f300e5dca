import {
  advanceTime,
  AdvanceTime,
  Clock,
  dateAt,
  GameDate,
  nullable,
  readStorable,
  schemaOf,
} from '@leyline/kernel';
import { accepted, Admitted, POSITION_HEADER, Route, TaskReplies, type Admission } from '@leyline/platform';
import { presentOf } from '@leyline/store';
import { Body, Controller, Res } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { Preview, previewAdvance } from './preview.js';

const ClockView = Type.Object({
  time: Type.Integer(),
  date: GameDate,
  clock: Clock,
  advancing: nullable(Type.Object({ job: Type.String(), to: Type.Integer() })),
});

@Controller()
export class AdvancesController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('GET', '/v1/worlds/:world/clock', {
    summary: 'See the time, how it follows real time, and whether it is advancing',
    tag: 'Time',
    allow: 'token',
    answers: { 200: ClockView },
  })
  async clock(
    @Admitted() { world }: Admission,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Static<typeof ClockView>> {
    const settled = await world.log.settledClock();
    const { position, time } = presentOf(settled);
    reply.header(POSITION_HEADER, position);
    return {
      time,
      date: dateAt(time, (await world.rules.at(position)).calendar),
      clock: settled.clock,
      advancing: settled.advancing,
    };
  }

  @Route('POST', `/v1/worlds/:world/previews/${advanceTime.name}`, {
    summary: 'See what an advance would do, and record nothing',
    tag: 'Time',
    allow: 'judge',
    body: schemaOf(AdvanceTime),
    answers: { 200: Preview },
  })
  preview(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Preview> {
    const command = accepted(readStorable(AdvanceTime, json));
    return this.replies.answer(reply, admission, previewAdvance, command);
  }
}
