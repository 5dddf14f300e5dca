import { nullable, Optional } from '@leyline/kernel';
import { Admitted, Route, TaskReplies, wholeText, type Admission } from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import type { Named } from '../as-of/subject.js';
import { MomentQuery } from '../moment-query.js';
import { GaugeChange, CHANGES_A_PAGE, readExplanation } from './explanation.js';

class ExplainQuery extends MomentQuery {
  @Optional(wholeText(0), 'Only the changes after this position') after = 0;
}

const next = nullable(Type.Integer(), {
  description: `Past about ${CHANGES_A_PAGE} changes, pass it as \`after\``,
});

@Controller()
export class ExplainController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('GET', '/v1/worlds/:world/history/:collection/:id/explain', {
    summary: 'Explain a sheet',
    tag: 'History',
    allow: 'token',
    query: ExplainQuery,
    answers: { 200: null },
    variants: ({ readables }) =>
      readables
        .filter(({ model }) => model.gauges.length > 0)
        .map(({ model, collection }) => ({
          path: `/v1/worlds/:world/history/${collection.path}/:id/explain`,
          summary: `Explain each change in a ${model.kind.name}’s numbers, with its cause, date and dice`,
          answers: {
            200: Type.Object({
              ...Object.fromEntries(model.gauges.map(({ name }) => [name, Type.Array(GaugeChange)])),
              next,
            }),
          },
        })),
  })
  explain(
    @Admitted() admission: Admission,
    @Param() named: Named,
    @Query() query: ExplainQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readExplanation, Object.assign(query, named));
  }
}
