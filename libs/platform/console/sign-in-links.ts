import { randomBytes } from 'node:crypto';
import { Abort, isRecord, refuse } from '@leyline/kernel';
import { Injectable, Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { bearerOf } from '../auth/access.guard.js';
import { OperatorKey } from '../auth/operator-key.js';
import { hashOf } from '../hash.js';

export const SIGN_IN_MINUTES = 15;

/** Links that sign a browser in as the operator, once. They live in this process alone, so a restart ends them. */
@Injectable()
export class SignInLinks implements OnModuleInit {
  private readonly expiries = new Map<string, number>();

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly operatorKey: OperatorKey,
  ) {}

  /** The code is in the fragment, which a browser sends to no server or proxy. */
  issue(url: string, now = Date.now()): string {
    const code = randomBytes(18).toString('base64url');
    this.expiries.set(hashOf(code), now + SIGN_IN_MINUTES * 60_000);
    return `${url}/#/sign-in/${code}`;
  }

  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().post('/console/sign-in', ({ body }, reply) => {
      if (!isRecord(body) || typeof body.code !== 'string' || !this.spend(body.code)) {
        const detail =
          'This link has been used, or has expired. Enter the operator key, or restart Leyline for a new link.';
        throw new Abort(refuse('unauthenticated', detail));
      }
      return reply
        .header('Cache-Control', 'no-store')
        .send({ token: bearerOf(this.operatorKey.authorization) });
    });
  }

  private spend(code: string): boolean {
    const hash = hashOf(code);
    const expiry = this.expiries.get(hash) ?? 0;
    this.expiries.delete(hash);
    return Date.now() < expiry;
  }
}

@Module({ providers: [SignInLinks] })
export class SignInModule {}
