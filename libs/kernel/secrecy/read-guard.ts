import { isJudge, plays, type Caller } from '../caller.js';
import type { Entity } from '../kind.js';
import type { Model } from '../model/model.js';
import { stopBlindDecision } from './unforeseeable.js';

/**
 * Keeps a rule from reading what its caller may not, until the attempt is made. Asking is free, so whatever a
 * refusal or the odds depend on is given away. A rule that tries fails whatever the secret is, and so shows nothing.
 */
export class ReadGuard {
  /** A secret was read after the attempt was made, so it is too late to refuse or to give odds. */
  hasSeenSecrets = false;
  private isCommitted = false;
  private isDisclosing = false;

  /** A decision that `isBlind` learns no secret even once the attempt is made. */
  constructor(
    private readonly caller: Caller,
    private readonly isBlind = false,
  ) {}

  knows(model: Model, state: Entity): boolean {
    if (this.mayRead(model, state)) return true;
    if (this.isBlind && this.isCommitted) {
      // To stop for what is hidden would tell that it is there.
      return model.audience.readers === 'everyone' ? false : stopBlindDecision();
    }
    this.hasSeenSecrets ||= this.isCommitted;
    return this.isCommitted;
  }

  commit(): void {
    this.isCommitted = true;
  }

  /** For odds, which follow a start that is only rehearsed. */
  uncommit(): void {
    this.isCommitted = false;
  }

  disclose<T>(read: () => T): T {
    const outer = this.isDisclosing;
    this.isDisclosing = true;
    const disclosed = read();
    this.isDisclosing = outer;
    return disclosed;
  }

  /** The state as a rule gets it. Of a kind that only the Judge reads, even whether there is one is a secret. */
  guarded(model: Model, state: Entity | undefined): Entity | undefined {
    const { audience, kind } = model;
    if (audience.readers === 'judge') this.checkSearch(model);
    if (!state || this.mayRead(model, state)) return state;
    const open = audience.readers === 'owner' ? audience.publicFields : ['id'];
    const check = (key: string | symbol) => {
      if (!open.includes(String(key))) this.check(`${String(key)} of the ${kind.name} "${state.id}"`);
    };
    return new Proxy(state, {
      get(target, key): unknown {
        check(key);
        return Reflect.get(target, key);
      },
      has(target, key) {
        check(key);
        return Reflect.has(target, key);
      },
      ownKeys(target) {
        check('every field');
        return Reflect.ownKeys(target);
      },
    });
  }

  /** Which aggregates a search finds tells of those that the caller cannot read. */
  checkSearch({ audience, canHide, kind }: Model): void {
    const isOpen = audience.readers === 'everyone' && !canHide;
    if (!isOpen && !isJudge(this.caller)) this.check(`the ${kind.name} streams`);
  }

  private mayRead(model: Model, state: Entity): boolean {
    if (isJudge(this.caller)) return true;
    const { readers } = model.audience;
    return readers === 'owner'
      ? plays(this.caller, state.id)
      : readers === 'everyone' && !model.isHidden(state);
  }

  private check(what: string): void {
    if (this.isDisclosing) return;
    if (!this.isCommitted)
      throw new Error(`A rule read ${what}, which its caller may not, before the attempt was made.`);
    if (this.isBlind) stopBlindDecision();
    this.hasSeenSecrets = true;
  }
}
