import { Admitted, ReadQuery, Route, TaskReplies, type Admission } from '@leyline/platform';
import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { readVerification, Verification } from './verify.js';

@Controller()
export class VerifyController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('GET', '/v1/worlds/:world/history/verify', {
    summary: 'Replay the log, check each die against the seed, and compare the read model',
    tag: 'History',
    allow: 'narrator',
    query: ReadQuery,
    answers: { 200: Verification },
  })
  verify(
    @Admitted() admission: Admission,
    @Query() query: ReadQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readVerification, query);
  }
}
