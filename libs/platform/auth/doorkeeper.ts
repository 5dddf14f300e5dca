import { isJudge, notFound, OPERATOR, quote, Refusal, refuse } from '@leyline/kernel';
import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Identity, Admission } from '../admission.js';
import { Config } from '../config/config.js';
import { hashOf } from '../hash.js';
import { Worlds } from '../worlds/worlds.js';
import { OperatorKey } from './operator-key.js';
import { readTicket } from './tickets.js';
import { Tokens } from './tokens.js';

/** Says who is calling and lets them into a world, the same way for every transport. */
@Injectable()
export class Doorkeeper {
  private readonly rate: RateLimiterMemory;

  constructor(
    private readonly operatorKey: OperatorKey,
    private readonly tokens: Tokens,
    private readonly worlds: Worlds,
    private readonly config: Config,
  ) {
    this.rate = new RateLimiterMemory({ points: config.LEYLINE_RATE_LIMIT, duration: 1 });
  }

  /** Counts one request against the token's rate. */
  async identify(secret: string | undefined): Promise<Identity | Refusal> {
    const hash = hashOf(secret ?? '');
    // A flood that is already over its rate is turned away before it reaches the database.
    if (((await this.rate.get(hash))?.remainingPoints ?? 1) <= 0) return this.tooFast();
    const identity = await this.recognise(secret);
    if (identity instanceof Refusal || identity.caller === OPERATOR) return identity;
    return (await this.count(hash)) ?? identity;
  }

  async recognise(secret: string | undefined): Promise<Identity | Refusal> {
    if (!secret)
      return refuse('unauthenticated', 'Send a token, or the operator key, as "Authorization: Bearer …".');
    const hash = hashOf(secret);
    if (this.operatorKey.hasHash(hash)) return { caller: OPERATOR };
    const grant = await this.tokens.withHash(hash);
    if (!grant)
      return refuse('unauthenticated', 'This token is unknown or revoked. Ask the Judge for a new one.');
    const { world, ...caller } = grant;
    return { caller, home: world };
  }

  /** Refuses once more requests have been counted under this key, within a second, than the rate allows. */
  async count(key: string): Promise<Refusal | undefined> {
    try {
      await this.rate.consume(key);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof RateLimiterRes) return this.tooFast();
      throw thrown;
    }
  }

  /** With `actAs`, a Judge has exactly the rights of that token. */
  async admit({ caller, home }: Identity, worldId: string, actAs?: string): Promise<Admission | Refusal> {
    if (home !== undefined && home !== worldId)
      return refuse('forbidden', `This token is for the world ${quote(home)}.`);
    const world = await this.worlds.find(worldId);
    if (!world) return notFound('world', worldId);
    if (actAs === undefined) return { caller, world };
    const other = await this.actAs({ caller, home: worldId }, actAs);
    return other instanceof Refusal ? other : { caller: other.caller, world, actingAs: actAs };
  }

  async actAs({ caller, home }: Identity, tokenId: string): Promise<Identity | Refusal> {
    if (!isJudge(caller)) return refuse('forbidden', 'Only a Judge may act as another token.');
    const other = await this.tokens.find(home, tokenId);
    if (!other) return notFound('token', tokenId);
    return { caller: { id: caller.id, role: other.role, characters: other.characters }, home: other.world };
  }

  /** A ticket has the rights of the admission that it was issued for, while those tokens stand. */
  async redeem(ticket: string, worldId: string): Promise<Admission | Refusal> {
    const claim = readTicket(ticket, this.operatorKey);
    const expired = refuse('unauthenticated', 'This ticket is unknown or has expired. Ask for a new one.');
    if (claim?.world !== worldId) return expired;
    const caller = claim.caller === OPERATOR.id ? OPERATOR : await this.tokens.find(worldId, claim.caller);
    if (!caller) return expired;
    const { id, role, characters } = caller;
    return this.admit({ caller: { id, role, characters } }, worldId, claim.actingAs);
  }

  private tooFast(): Refusal {
    const limit = this.config.LEYLINE_RATE_LIMIT;
    return refuse('too-many-requests', `A token may send ${limit} requests a second. Try again in a second.`);
  }
}
