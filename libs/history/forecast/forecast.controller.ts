import { Forecast, ForecastRequest, readQuestion, schemaOf, supposing } from '@leyline/kernel';
import { accepted, Admitted, deferring, Route, TaskReplies, type Admission } from '@leyline/platform';
import { Body, Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { makeForecast } from './task.js';

@Controller()
export class ForecastController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('POST', '/v1/worlds/:world/forecasts', {
    summary: 'Play the future many times, and see the spread of what is watched. It records nothing',
    tag: 'Time',
    allow: 'narrator',
    body: schemaOf(ForecastRequest),
    answers: { 200: Forecast, 202: deferring(Forecast) },
  })
  forecast(
    @Admitted() { world, caller }: Admission,
    @Body() body: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<object> {
    const admission = { world, caller: supposing(caller) };
    // A request that is malformed need not wait for a turn to be told so.
    accepted(readQuestion(world.setup, admission.caller, body));
    return this.replies.answerOrJob(reply, admission, makeForecast, body);
  }
}
