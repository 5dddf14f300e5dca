import type { Token } from '@leyline/client';
import { useState, type ReactNode } from 'react';
import { inWords } from '../schema/words.js';
import { useSession } from '../session/session.js';
import { Residents } from '../sheets/residents.js';
import { realMomentInWords } from '../world/calendar.js';
import { hasExpired } from './use-tokens.js';

const A_PAGE = 50;

function datesOf(token: Token): string {
  const dates = {
    Replaced: token.rotatedAt,
    [hasExpired(token) ? 'Expired' : 'Expires']: token.expiresAt,
  };
  return Object.entries(token.revokedAt === null ? dates : { Revoked: token.revokedAt })
    .flatMap(([what, moment]) => (moment === null ? [] : `${what} ${realMomentInWords(moment)}`))
    .join(' · ');
}

function Particulars({ token }: { token: Token }) {
  const { caller } = useSession();
  return (
    <div className="particulars">
      <div className="badges">
        <strong dir="auto">{token.name}</strong> <span className="badge plain">{inWords(token.role)}</span>
        {token.id === caller.id && <span className="badge good">You</span>}
        {token.revokedAt === null && hasExpired(token) && <span className="badge warn">Expired</span>}
      </div>
      <Residents ids={token.characters} most={6} />
      <ul className="chips" aria-label="Labels">
        {Object.entries(token.labels).map(([name, value]) => (
          <li key={name}>
            <bdi>{`${name}: ${value}`}</bdi>
          </li>
        ))}
      </ul>
      <p className="hint">{datesOf(token)}</p>
    </div>
  );
}

interface TokenListProps {
  readonly tokens: readonly Token[];
  readonly actions: (token: Token) => ReactNode;
}

export function TokenList({ tokens, actions }: TokenListProps) {
  const [shown, show] = useState(A_PAGE);
  return (
    <>
      <ul className="rows">
        {tokens.slice(0, shown).map((token) => (
          <li key={token.id} className="spread">
            <Particulars token={token} />
            <div className="actions">{actions(token)}</div>
          </li>
        ))}
      </ul>
      {tokens.length > shown && <button onClick={() => show(shown * 4)}>Show more</button>}
    </>
  );
}
