import { isRefusal, Leyline } from '@leyline/client';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { Failure, Loading, messageOf } from '../parts/states.js';
import { keyring } from './keyring.js';
import { followLink } from './links.js';
import { RenewedLink } from './renewed-link.js';
import { SERVER, SessionContext, type Session } from './session.js';
import { SignIn } from './sign-in.js';
import { StayOffer } from './stay-offer.js';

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
  keyring.keep(token);
  const signOut = () => {
    keyring.forgetAll();
    history.replaceState(null, '', '#/');
    show({ state: 'out' });
  };
  const switchTo = (other: string) => switchKey(show, other);
  let isRenewed = false;
  const onRefused = (reason: string) => {
    if (isRenewed) return;
    keyring.forget(token);
    show({ state: 'out', why: reason });
  };
  // The old secret's feed may be refused before the new one has come, or after.
  const renew = async (rotate: () => Promise<string>) => {
    const isRemembered = keyring.remembers(token);
    const next = await rotate();
    isRenewed = true;
    keyring.forget(token);
    keyring.renew(next, isRemembered);
    show(CHECKING);
    await enter(show);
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
    show({
      state: 'in',
      token,
      cache,
      session: { leyline, caller: await leyline.caller(), signOut, switchTo, renew, onRefused },
    });
  } catch (error) {
    if (isRefusal(error, 'unauthenticated')) onRefused(why ?? error.detail);
    else show({ state: 'unreachable', error });
  }
}

function switchKey(show: (entry: Entry) => void, token: string): void {
  keyring.keep(token);
  if (keyring.remembers(token)) keyring.remember(token);
  history.replaceState(null, '', '#/');
  show(CHECKING);
  void enter(show);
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

  const token = entry.state === 'in' ? entry.token : undefined;
  useEffect(() => {
    if (token === undefined) return undefined;
    const leaving = new AbortController();
    const check = () => {
      if (keyring.token() !== token) show({ state: 'out', why: 'You signed out in another tab.' });
    };
    check();
    // A page that the browser has put to sleep hears nothing from storage.
    for (const type of ['storage', 'pageshow', 'visibilitychange'])
      addEventListener(type, check, { signal: leaving.signal });
    return () => leaving.abort();
  }, [token]);

  switch (entry.state) {
    case 'checking':
      return <Loading page what="Signing in" />;
    case 'out':
      return (
        <SignIn why={entry.why} onSignedIn={() => enter(show)} onSwitch={(other) => switchKey(show, other)} />
      );
    case 'unreachable':
      return <Failure page error={entry.error} retry={() => location.reload()} />;
    case 'in':
      return (
        <QueryClientProvider key={entry.token} client={entry.cache}>
          <StayOffer token={entry.token} />
          <RenewedLink token={entry.token} />
          <SessionContext value={entry.session}>{children}</SessionContext>
        </QueryClientProvider>
      );
  }
}
