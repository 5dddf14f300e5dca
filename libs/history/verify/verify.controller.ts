import { Admitted, POSITION_HEADER, ReadQuery, Route, type Admission } from '@leyline/platform';
import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Heads } from '../heads.js';
import { Verification, verify } from './verify.js';

@Controller()
export class VerifyController {
  constructor(private readonly heads: Heads) {}

  @Route('GET', '/v1/worlds/:world/history/verify', {
    summary: 'Replay the log, check each die against the seed, and compare the read model',
    tag: 'History',
    allow: 'judge',
    query: ReadQuery,
    answers: { 200: Verification },
  })
  async verify(
    @Admitted() { world }: Admission,
    @Query() { minPosition }: ReadQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Verification> {
    const head = await this.heads.of(world, minPosition);
    reply.header(POSITION_HEADER, head);
    return verify(world, head);
  }
}
