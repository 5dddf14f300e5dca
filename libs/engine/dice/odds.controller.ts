import { readCall, showTo, supposing, type EventData } from '@leyline/kernel';
import { accepted, Admitted, componentRef, POSITION_HEADER, Route, type Admission } from '@leyline/platform';
import { Database } from '@leyline/store';
import { Body, Controller, Param, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { rehearse, REHEARSAL } from '../pending/rehearsal.js';

@Controller()
export class OddsController {
  constructor(private readonly database: Database) {}

  @Route('POST', '/v1/worlds/:world/odds/:command', {
    summary: 'Work out the chances of a command, and record nothing',
    tag: 'Odds',
    allow: 'token',
    body: Type.Object({}),
    answers: { 200: null },
    variants: ({ id, commands }) =>
      [...commands.values()].flatMap(({ name, role, odds }) =>
        odds
          ? {
              path: `/v1/worlds/:world/odds/${name}`,
              summary: `The chances of ${name}. It records nothing.`,
              allow: role === 'judge' ? 'narrator' : 'token',
              body: componentRef(`${id}.commands.${name}`),
              answers: { 200: odds.schema },
            }
          : [],
      ),
  })
  async odds(
    @Admitted() { world, caller }: Admission,
    @Param('command') name: string,
    @Body() json: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<EventData> {
    const call = accepted(
      readCall(world.setup.ruleset, supposing(caller), name, json === undefined ? {} : json),
    );
    const answer = await rehearse(this.database, world, async (pending) => {
      reply.header(POSITION_HEADER, pending.simulation.position);
      await pending.load(call.mentions);
      return pending.run(() => pending.simulation.askOdds(call, REHEARSAL));
    });
    const odds = accepted(answer);
    return showTo(
      world.setup.ruleset,
      caller,
      (streams) => world.log.hiddenAmong(streams),
      (sight) => sight.odds(call.command, odds),
    );
  }
}
