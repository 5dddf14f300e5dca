import {
  checkStorable,
  field,
  Field,
  nullable,
  oneOf,
  Optional,
  readBody,
  schemaOf,
  TOKEN_ROLES,
  type TokenRole,
} from '@leyline/kernel';
import type { TokenRow } from '@leyline/store';
import { Body, Controller, Module, Param, Query, Res } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { Admitted, type Identity, type Admission } from '../admission.js';
import { wholeText } from '../config/text-fields.js';
import { Page, pageOf, PageQuery } from '../http/paging.js';
import { POSITION_HEADER } from '../http/position.js';
import { accepted } from '../http/problem.js';
import { Route } from '../http/route.js';
import { KeyHeader } from '../idempotency/key.js';
import { Keyed, type KeyedRequest } from '../idempotency/keyed-request.js';
import { Tokens, TokenView } from './tokens.js';

class NewToken {
  @Field(field.word(TOKEN_ROLES)) role!: TokenRole;
  @Field(field.name, 'Whose it is') name!: string;
  @Optional(field.listOf(field.id, 1000), 'Those that a player acts as. They need not exist yet.')
  characters?: string[];
}

class TokensQuery extends PageQuery {
  @Optional(wholeText(0), 'Tokens are not in the log, so this list is never behind') minPosition?: number;
}

const CallerView = Type.Object({
  id: Type.String(),
  role: oneOf(['operator', ...TOKEN_ROLES]),
  characters: Type.Array(Type.String()),
  world: nullable(Type.String(), { description: 'Null for the operator' }),
});

function viewOf({ id, role, name, characters, createdAt }: TokenRow): TokenView {
  return { id, role, name, characters, createdAt: createdAt.toISOString() };
}

@Controller()
export class TokensController {
  constructor(private readonly tokens: Tokens) {}

  @Route('GET', '/v1/caller', {
    summary: 'See whose key or token this is',
    tag: 'Tokens',
    allow: 'token',
    answers: { 200: CallerView },
  })
  caller(@Admitted() { caller, home }: Identity): Static<typeof CallerView> {
    return { id: caller.id, role: caller.role, characters: [...caller.characters], world: home ?? null };
  }

  @Route('POST', '/v1/worlds/:world/tokens', {
    summary: 'Issue a token. Only this reply has its secret.',
    tag: 'Tokens',
    allow: 'judge',
    headers: KeyHeader,
    body: schemaOf(NewToken),
    answers: { 201: Type.Object({ ...TokenView.properties, token: Type.String() }) },
  })
  issue(
    @Admitted() { world }: Admission,
    @Body() json: unknown,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<TokenView & { token: string }> {
    const { role, name, characters } = accepted(checkStorable(json) ?? readBody(NewToken, json));
    return this.tokens.issue({ world: world.id, role, name, characters: [...new Set(characters)] }, keyed);
  }

  @Route('GET', '/v1/worlds/:world/tokens', {
    summary: 'List the tokens in force',
    tag: 'Tokens',
    allow: 'judge',
    query: TokensQuery,
    answers: { 200: Page(TokenView) },
  })
  async list(
    @Admitted() { world }: Admission,
    @Query() { after = '', limit }: TokensQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<TokenView>> {
    reply.header(POSITION_HEADER, (await world.log.head()).position);
    const rows = await this.tokens.list(world.id, after, limit + 1);
    return pageOf(rows.map(viewOf), limit, ({ id }) => id);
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
    return this.tokens.revoke(world.id, id, keyed);
  }
}

@Module({ controllers: [TokensController] })
export class TokensModule {}
