import { Listing, type Paging } from './listing.js';
import type { TokenRole } from './messages.js';
import { segment, writing, type Abortable, type Transport, type WriteOptions } from './transport.js';

export interface NewToken {
  readonly role: TokenRole;
  /** Whose it is. */
  readonly name: string;
  readonly characters?: readonly string[];
  /** With its zone, as `Date.toISOString` writes it. Null is never. */
  readonly expiresAt?: string | null;
  readonly labels?: Readonly<Record<string, string>>;
}

/** What is left out stays. A list, or the labels, are replaced whole. */
export type TokenChanges = Partial<Omit<NewToken, 'role'>>;

export interface Token extends Required<NewToken> {
  readonly id: string;
  readonly createdAt: string;
  readonly rotatedAt: string | null;
  readonly revokedAt: string | null;
}

export interface TokenQuery extends Paging {
  /** Such as `party:red`. Several of one name mean either, and all names must match. */
  readonly label?: string | readonly string[];
  /** The revoked ones, in place of the others. */
  readonly revoked?: boolean;
}

const ERASED = '[erased]';

export function isErased({ name, labels }: Token): boolean {
  return name === ERASED && Object.keys(labels).length === 0;
}

export class Tokens {
  constructor(private readonly transport: Transport) {}

  /** The secret, `token`, is only in this reply. */
  issue(token: NewToken, options?: WriteOptions): Promise<Token & { readonly token: string }> {
    return this.transport.json('', { ...writing(options), json: token });
  }

  list(query: TokenQuery = {}): Listing<Token> {
    return new Listing(this.transport, '', query);
  }

  get(id: string, { signal }: Abortable = {}): Promise<Token> {
    return this.transport.json(`/${segment(id)}`, { signal });
  }

  update(id: string, changes: TokenChanges, options?: WriteOptions): Promise<Token> {
    return this.transport.json(`/${segment(id)}`, { ...writing(options), method: 'PATCH', json: changes });
  }

  /** Ends the old secret at once. The new one, `token`, is only in this reply. */
  rotate(id: string, options?: WriteOptions): Promise<Token & { readonly token: string }> {
    return this.transport.json(`/${segment(id)}/rotate`, writing(options));
  }

  async revoke(id: string, options?: WriteOptions): Promise<void> {
    await this.transport.text(`/${segment(id)}`, { ...writing(options), method: 'DELETE' });
  }

  /** Revokes it if need be, and takes its name and labels out of all that is stored. */
  async erase(id: string, { signal }: Abortable = {}): Promise<Token> {
    if ((await this.get(id, { signal })).revokedAt === null) await this.revoke(id, { signal });
    return this.update(id, { name: ERASED, labels: {} }, { signal });
  }
}
