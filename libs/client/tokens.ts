import { Listing, type Paging } from './listing.js';
import type { TokenRole } from './messages.js';
import { segment, writing, type Transport, type WriteOptions } from './transport.js';

export interface NewToken {
  readonly role: TokenRole;
  /** Whose it is. */
  readonly name: string;
  readonly characters?: readonly string[];
}

export interface Token extends Required<NewToken> {
  readonly id: string;
  readonly createdAt: string;
}

export class Tokens {
  constructor(private readonly transport: Transport) {}

  /** The secret, `token`, is only in this reply. */
  issue(token: NewToken, options?: WriteOptions): Promise<Token & { readonly token: string }> {
    return this.transport.json('', { ...writing(options), json: token });
  }

  list(paging: Paging = {}): Listing<Token> {
    return new Listing(this.transport, '', paging);
  }

  async revoke(id: string, options?: WriteOptions): Promise<void> {
    await this.transport.text(`/${segment(id)}`, { ...writing(options), method: 'DELETE' });
  }
}
