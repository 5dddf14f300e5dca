import { Eye, WifiOff } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import { Brand } from '../parts/brand.js';
import { inWords } from '../schema/words.js';
import { Account } from '../session/account.js';
import { useSession } from '../session/session.js';
import { momentInWords } from '../world/calendar.js';
import { useLive, useTable } from '../world/table.js';
import { Navigation } from './navigation.js';

function Now() {
  const { settings } = useTable();
  const time = useLive(({ clock }) => clock.time);
  return <span className="now">{momentInWords(time, settings.calendar)}</span>;
}

export function Shell({ children }: { children: ReactNode }) {
  const { caller } = useSession();
  const { settings, seat, viewingAs } = useTable();
  const connection = useLive((live) => live.connection);
  const main = useRef<HTMLElement>(null);
  return (
    <div className="shell">
      <header className="rail">
        <button className="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        {caller.role === 'operator' ? (
          <Link href="~/" className="home" aria-label="Leyline: all worlds">
            <Brand />
          </Link>
        ) : (
          <span className="home">
            <Brand />
          </span>
        )}
        <div className="whereabouts">
          <strong>{settings.name}</strong>
          <Now />
        </div>
        <Navigation />
        <div className="rail-foot">
          <span className="seat">
            <span className={`pulse ${connection}`} role="status">
              {inWords(connection)}
            </span>
            <span className="role">{inWords(seat.role)}</span>
          </span>
          <Account />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <div className="banners">
          {connection === 'reconnecting' && (
            <div className="notice warn" role="alert">
              <WifiOff aria-hidden />
              <p>The connection is lost, so this may be out of date. Reconnecting…</p>
            </div>
          )}
          {viewingAs !== undefined && (
            <div className="notice">
              <Eye aria-hidden />
              <p>
                You see the world as <bdi>{viewingAs}</bdi> does.
              </p>
              <Link href={`~/worlds/${settings.id}/players`}>Back to the Judge’s view</Link>
            </div>
          )}
        </div>
        {children}
      </main>
    </div>
  );
}
