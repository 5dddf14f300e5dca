import { nullable, oneOf, Optional, readStorable, schemaOf, TOKEN_ROLES } from '@leyline/kernel';
import { Body, Controller, Module, Param, Query, Res } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { Admitted, type Identity, type Admission } from '../admission.js';
import { flagText, wholeText } from '../config/text-fields.js';
import { LABEL_FILTER, labelFilter } from '../http/label-filter.js';
import { Page, pageOf, PageQuery } from '../http/paging.js';
import { POSITION_HEADER } from '../http/position.js';
import { accepted } from '../http/problem.js';
import { Route } from '../http/route.js';
import { KeyHeader } from '../idempotency/key.js';
import { Keyed, type KeyedRequest } from '../idempotency/keyed-request.js';
import { NewToken, TokenChanges, TokenView, TokenWithSecret } from './token-fields.js';
import { Tokens } from './tokens.js';

class TokensQuery extends PageQuery {
  @Optional(wholeText(0), 'Tokens are not in the log, so this list is never behind') minPosition?: number;
  @Optional(labelFilter, LABEL_FILTER) label?: string[];
  @Optional(flagText, 'List the revoked ones instead') revoked = false;
}

const CallerView = Type.Object({
  id: Type.String(),
  role: oneOf(['operator', ...TOKEN_ROLES]),
  characters: Type.Array(Type.String()),
  world: nullable(Type.String(), { description: 'Null for the operator' }),
});

@Controller()
class TokensController {
  constructor(private readonly tokens: Tokens) {}

  @Route('GET', '/v1/caller', {
    summary: 'See whose key or token this is',
    tag: 'Tokens',
    allow: 'token',
    answers: { 200: CallerView },
  })
  caller(@Admitted() { caller, home }: Identity): Static<typeof CallerView> {
    return { id: caller.id, role: caller.role, characters: [...caller.characters], world: home?.id ?? null };
  }

  @Route('POST', '/v1/worlds/:world/tokens', {
    summary: 'Issue a token. Only this reply has its secret.',
    tag: 'Tokens',
    allow: 'judge',
    headers: KeyHeader,
    body: schemaOf(NewToken),
    answers: { 201: TokenWithSecret },
  })
  issue(
    @Admitted() { world }: Admission,
    @Body() json: unknown,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<TokenWithSecret> {
    return this.tokens.issue(world, accepted(readStorable(NewToken, json)), keyed);
  }

  @Route('GET', '/v1/worlds/:world/tokens', {
    summary: 'List the tokens that are not revoked, expired ones too',
    tag: 'Tokens',
    allow: 'judge',
    query: TokensQuery,
    answers: { 200: Page(TokenView) },
  })
  async list(
    @Admitted() { world }: Admission,
    @Query() query: TokensQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<TokenView>> {
    reply.header(POSITION_HEADER, (await world.log.head()).position);
    return pageOf(await this.tokens.list(world, query, query.limit + 1), query.limit, ({ id }) => id);
  }

  @Route('GET', '/v1/worlds/:world/tokens/:id', {
    summary: 'Read a token, even a revoked one, without its secret',
    tag: 'Tokens',
    allow: 'judge',
    answers: { 200: TokenView },
  })
  read(@Admitted() { world }: Admission, @Param('id') id: string): Promise<TokenView> {
    return this.tokens.read(world, id);
  }

  @Route('PATCH', '/v1/worlds/:world/tokens/:id', {
    summary: 'Change a token, at once. Of a revoked one, erase the name and labels by replacing them.',
    tag: 'Tokens',
    allow: 'judge',
    headers: KeyHeader,
    body: schemaOf(TokenChanges),
    answers: { 200: TokenView },
  })
  update(
    @Admitted() { world }: Admission,
    @Param('id') id: string,
    @Body() json: unknown,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<TokenView> {
    return this.tokens.update(world, id, accepted(readStorable(TokenChanges, json)), keyed);
  }

  @Route('POST', '/v1/worlds/:world/tokens/:id/rotate', {
    summary: 'Give a token a new secret, and end the old one. Its id, rights and idempotency keys stay.',
    tag: 'Tokens',
    allow: 'judge',
    rotatesToken: true,
    headers: KeyHeader,
    answers: { 200: TokenWithSecret },
  })
  rotate(
    @Admitted() { world }: Admission,
    @Param('id') id: string,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<TokenWithSecret> {
    return this.tokens.rotate(world, id, keyed);
  }

  @Route('DELETE', '/v1/worlds/:world/tokens/:id', {
    summary: 'Revoke a token, at once',
    tag: 'Tokens',
    allow: 'judge',
    headers: KeyHeader,
    answers: { 204: null },
  })
  revoke(
    @Admitted() { world }: Admission,
    @Param('id') id: string,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<void> {
    return this.tokens.revoke(world, id, keyed);
  }
}

@Module({ controllers: [TokensController], providers: [Tokens] })
export class TokensModule {}
