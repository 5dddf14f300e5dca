import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Brand } from '../parts/brand.js';
import { Account } from '../session/account.js';

/** The frame of the screens that are outside any world. */
export function Lobby({ children }: { children: ReactNode }) {
  return (
    <div className="lobby">
      <header className="spread">
        <Link href="/" className="home" aria-label="Leyline: all worlds">
          <Brand />
        </Link>
        <Account />
      </header>
      <main>{children}</main>
    </div>
  );
}
