import { readStorable, retcon, RetconPreview, RetconReport, schemaOf } from '@leyline/kernel';
import { accepted, Admitted, deferring, Route, TaskReplies, type Admission } from '@leyline/platform';
import { Body, Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { previewRetcon } from './preview.js';

@Controller()
export class RetconController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('POST', `/v1/worlds/:world/previews/${retcon.name}`, {
    summary: 'See what a retcon would change, and record nothing',
    tag: 'Commands',
    allow: 'judge',
    body: schemaOf(RetconPreview),
    answers: { 200: RetconReport, 202: deferring(RetconReport) },
  })
  preview(
    @Admitted() admission: Admission,
    @Body() body: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<object> {
    accepted(readStorable(RetconPreview, body));
    return this.replies.answerOrJob(reply, admission, previewRetcon, body);
  }
}
