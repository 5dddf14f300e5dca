import { isJudge, notFound, OPERATOR, quote, Refusal, refuse, type Caller } from '@leyline/kernel';
import { Injectable } from '@nestjs/common';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Identity, Admission } from '../admission.js';
import { Config } from '../config/config.js';
import { hashOf } from '../hash.js';
import { Worlds, type KnownWorld } from '../worlds/worlds.js';
import { Grants, retryHashOf, type Grant } from './grants.js';
import { OperatorKey } from './operator-key.js';
import { readTicket, type AdmissionClaim } from './tickets.js';

/** A Judge who acts as another token keeps their own id. */
function withRightsOf(other: Grant, { id }: Caller): Caller {
  return { ...other.caller, id };
}

/** Says who is calling and lets them into a world, the same way for every transport. */
@Injectable()
export class AccessControl {
  private readonly rate: RateLimiterMemory;

  constructor(
    private readonly operatorKey: OperatorKey,
    private readonly grants: Grants,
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
    const detail =
      'This token is unknown or revoked, has expired or been rotated, or its world has been deleted. Ask the Judge for a new one.';
    return (await this.grants.withHash(hash)) ?? refuse('unauthenticated', detail);
  }

  /** A Judge who rotated their own token, and lost the reply, has only the old secret with which to ask again. */
  recogniseRetry(secret: string, key: string, world: string, tokenId: string): Promise<Identity | undefined> {
    return this.grants.withRetryHash(world, tokenId, retryHashOf(hashOf(secret), key));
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

  /**
   * Counts each command of a batch, whose request has been counted as the first. A batch may hold two seconds' worth,
   * and its token then waits until that is paid off. If it is allowed only some of its commands, this says how many.
   */
  async countBatch(
    secret: string | undefined,
    commands: number,
    isAtomic: boolean,
  ): Promise<{ count: number; refusal: Refusal } | Refusal | undefined> {
    const [hash, limit] = [hashOf(secret ?? ''), this.config.LEYLINE_RATE_LIMIT];
    if (commands < 2 || this.operatorKey.hasHash(hash)) return undefined;
    const count = Math.min(commands, 2 * limit);
    if (isAtomic && count < commands)
      return refuse(
        'too-large',
        `At this server’s rate limit, an atomic batch may hold ${count} commands. Send fewer.`,
      );
    const { consumedPoints, msBeforeNext } = await this.rate.penalty(hash, count - 1);
    // Another batch has overdrawn the rate since this one was let in.
    if (consumedPoints - (count - 1) > limit) return this.tooFast();
    if (consumedPoints > limit) await this.rate.block(hash, msBeforeNext / 1000 + consumedPoints / limit - 1);
    return count < commands ? { count, refusal: this.tooFast() } : undefined;
  }

  /** With `actAs`, a Judge has exactly the rights of that token. */
  async admit({ home, ...who }: Identity, worldId: string, actAs?: string): Promise<Admission | Refusal> {
    if (home && home.id !== worldId)
      return refuse('forbidden', `This token is for the world ${quote(home.id)}.`);
    const world = await (home ? this.worlds.open(home) : this.worlds.find(worldId));
    if (!world) return notFound('world', worldId);
    if (actAs === undefined) return { ...who, world };
    const other = await this.actAs(who.caller, world.key, actAs);
    return other instanceof Refusal ? other : { ...who, caller: other.caller, world, actingAs: actAs };
  }

  /** As a token of the world with a key, or of any. */
  async actAs(caller: Caller, world: number | undefined, tokenId: string): Promise<Identity | Refusal> {
    if (!isJudge(caller)) return refuse('forbidden', 'Only a Judge may act as another token.');
    const other = (await this.grants.withIds(world, [tokenId])).get(tokenId);
    return other ? { caller: withRightsOf(other, caller), home: other.home } : notFound('token', tokenId);
  }

  /** A ticket has the present rights of the admission that it was issued for, while that could still be made. */
  async redeem(ticket: string, worldId: string): Promise<Admission | Refusal> {
    const claim = readTicket(ticket, this.operatorKey);
    const expired = refuse('unauthenticated', 'This ticket is unknown or has expired. Ask for a new one.');
    const world = claim && (await this.worlds.find(worldId));
    if (!claim || world?.key !== claim.world) return expired;
    const { rotations, actingAs } = claim;
    const [caller] = await this.presentRights(world, [claim]);
    return caller ? { caller, world, rotations, actingAs } : expired;
  }

  /** For each of some earlier admissions, its caller's rights now, or undefined if it would no longer be let in. */
  async presentRights(
    world: KnownWorld,
    admissions: readonly AdmissionClaim[],
  ): Promise<(Caller | undefined)[]> {
    const ids = admissions.flatMap(({ caller, actingAs }) => [caller.id, actingAs ?? []].flat());
    const grants = await this.grants.withIds(
      world.key,
      ids.filter((id) => id !== OPERATOR.id),
    );
    return admissions.map(({ caller: { id }, rotations = 0, actingAs }) => {
      const own = id === OPERATOR.id ? { caller: OPERATOR, rotations } : grants.get(id);
      if (own?.rotations !== rotations) return undefined;
      if (actingAs === undefined) return own.caller;
      const other = grants.get(actingAs);
      return other && withRightsOf(other, own.caller);
    });
  }

  private tooFast(): Refusal {
    const limit = this.config.LEYLINE_RATE_LIMIT;
    return refuse('too-many-requests', `A token may send ${limit} requests a second. Try again in a second.`);
  }
}
