import { isRefusal, Leyline } from '@leyline/client';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { Failure, Loading, messageOf } from '../parts/states.js';
import { keyring } from './keyring.js';
import { followLink } from './links.js';
import { SERVER, SessionContext, type Session } from './session.js';
import { SignIn } from './sign-in.js';

type Entry =
  | { readonly state: 'checking' }
  | { readonly state: 'out'; readonly why?: string }
  | { readonly state: 'unreachable'; readonly error: unknown }
  | { readonly state: 'in'; readonly token: string; readonly session: Session; readonly cache: QueryClient };

const CHECKING: Entry = { state: 'checking' };

async function enter(show: (entry: Entry) => void, why?: string): Promise<void> {
  const token = keyring.token();
  if (token === null) {
    show({ state: 'out', why });
    return;
  }
  const signOut = (reason?: string) => {
    keyring.forget(token);
    if (reason === undefined) history.replaceState(null, '', '#/');
    show({ state: 'out', why: reason });
  };
  try {
    const leyline = new Leyline({ url: SERVER, token, retries: 5 });
    // The client retries by itself, and a server on this machine needs no network.
    const options = { retry: false, networkMode: 'always' } as const;
    const cache = new QueryClient({
      defaultOptions: {
        queries: { ...options, gcTime: 30_000, refetchOnWindowFocus: false },
        mutations: options,
      },
    });
    show({ state: 'in', token, cache, session: { leyline, caller: await leyline.caller(), signOut } });
  } catch (error) {
    if (isRefusal(error, 'unauthenticated')) signOut(why ?? error.detail);
    else show({ state: 'unreachable', error });
  }
}

/** Shows its children only to someone who is signed in. */
export function Gate({ children }: { children: ReactNode }) {
  const [entry, show] = useState(CHECKING);

  useEffect(() => {
    const arrive = (link: Promise<void> | undefined) => {
      if (!link) return false;
      show(CHECKING);
      link
        .then(
          () => enter(show),
          (error: unknown) => enter(show, messageOf(error)),
        )
        .catch(reportError);
      return true;
    };
    const onHashChange = () => void arrive(followLink());
    if (!arrive(followLink())) void enter(show);
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);

  switch (entry.state) {
    case 'checking':
      return <Loading page what="Signing in" />;
    case 'out':
      return <SignIn why={entry.why} onSignedIn={() => enter(show)} />;
    case 'unreachable':
      return <Failure page error={entry.error} retry={() => location.reload()} />;
    case 'in':
      return (
        <QueryClientProvider key={entry.token} client={entry.cache}>
          <SessionContext value={entry.session}>{children}</SessionContext>
        </QueryClientProvider>
      );
  }
}
