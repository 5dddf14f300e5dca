import type { Caller, Leyline } from '@leyline/client';
import { createContext, use } from 'react';

export interface Session {
  readonly leyline: Leyline;
  readonly caller: Caller;
  /** Signs out every tab. */
  readonly signOut: () => void;
  /** Signs this tab in with another of the keyring's tokens. */
  readonly switchTo: (token: string) => void;
  /** Goes on with the secret that `rotate` gives this token, and shows the new link. */
  readonly renew: (rotate: () => Promise<string>) => Promise<void>;
  /** Gives up this token alone, which the server no longer takes. */
  readonly onRefused: (why: string) => void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This screen is outside the gate.');
  return session;
}

/** The page's own address, so that the console also works under a proxy's path. */
export const SERVER = new URL('.', location.href).href;
