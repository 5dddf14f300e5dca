import { Listing, type Paging } from './listing.js';
import type { TokenRole } from './messages.js';
import { segment, type Transport } from './transport.js';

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

  /** The secret, `token`, is shown only this once. */
  issue(token: NewToken): Promise<Token & { readonly token: string }> {
    return this.transport.json('', { method: 'POST', json: token });
  }

  list(paging: Paging = {}): Listing<Token> {
    return new Listing(this.transport, '', paging);
  }

  async revoke(id: string): Promise<void> {
    await this.transport.text(`/${segment(id)}`, { method: 'DELETE' });
  }
}
