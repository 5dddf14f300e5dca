import { isRefusal, Leyline } from '@leyline/client';
import { useEffect, useState } from 'react';
import { messageOf } from '../parts/states.js';
import { inWords } from '../schema/words.js';
import { nameOf } from '../world/table.js';
import { keyring } from './keyring.js';
import { SERVER } from './session.js';

const MOST_NAMED = 4;

interface Seating {
  readonly where: string;
  readonly who: string;
  readonly isGone?: boolean;
}

/** It is asked each time, so that a device stores nothing but keys, and no name goes out of date. */
async function seatingOf(token: string, signal: AbortSignal): Promise<Seating> {
  const leyline = new Leyline({ url: SERVER, token, retries: 1 });
  try {
    const { role, characters, world: id } = await leyline.caller({ signal });
    if (id === null) return { where: 'All worlds', who: inWords(role) };
    const world = leyline.world(id);
    const [{ name }, own] = await Promise.all([
      world.describe({ signal }),
      characters.length > 0
        ? world.list('characters', { id: characters.slice(0, MOST_NAMED), signal }).all()
        : [],
    ]);
    return { where: name, who: own.length > 0 ? own.map(nameOf).join(', ') : inWords(role) };
  } catch (error) {
    if (!isRefusal(error, 'unauthenticated')) return { where: 'An invitation', who: messageOf(error) };
    keyring.forget(token);
    return { where: 'An invitation', who: 'It no longer works, and is now forgotten.', isGone: true };
  }
}

interface SeatsProps {
  readonly inUse?: string | null;
  readonly onSwitch: (token: string) => void;
}

function Seat({ token, inUse, onSwitch }: SeatsProps & { token: string }) {
  const [seating, setSeating] = useState<Seating>();
  const [isRemembered, setRemembered] = useState(() => keyring.remembers(token));
  useEffect(() => {
    const leaving = new AbortController();
    void seatingOf(token, leaving.signal).then((found) => leaving.signal.aborted || setSeating(found));
    return () => leaving.abort();
  }, [token]);
  if (!seating) return <li className="loading">Asking the server…</li>;

  const { where, who, isGone } = seating;
  const remember = (isWanted: boolean) => {
    keyring.remember(token, isWanted);
    setRemembered(isWanted);
  };
  return (
    <li>
      <div className="spread">
        <div>
          <strong dir="auto">{where}</strong>
          <p className="muted" dir="auto">
            {who}
          </p>
        </div>
        {token === inUse && <span className="badge good">In use</span>}
        {token !== inUse && !isGone && (
          <button
            type="button"
            className="small"
            aria-label={`Switch to ${where}: ${who}`}
            onClick={() => onSwitch(token)}
          >
            Switch
          </button>
        )}
      </div>
      {!isGone && (
        <label className="check">
          <input type="checkbox" checked={isRemembered} onChange={({ target }) => remember(target.checked)} />
          Keep on this device
        </label>
      )}
    </li>
  );
}

/** Each key that this tab or this device holds, by its world and whom it plays. */
export function Seats(props: SeatsProps) {
  const [tokens] = useState(() => keyring.tokens());
  return (
    <ul className="rows">
      {tokens.map((token) => (
        <Seat key={token} token={token} {...props} />
      ))}
    </ul>
  );
}
