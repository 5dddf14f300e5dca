// The address is all in the fragment, as in `#/worlds/auran/history?at=25`: the screen, and then how it is set.
import { useSyncExternalStore } from 'react';

/** Safari throws once a page has rewritten its address 100 times in 30 seconds, as a slider soon would. */
const WRITE_EVERY_MS = 350;

/** An address that waits to be written over another, unless the tab leaves that one first. */
let waiting: { readonly over: string; readonly hash: string } | undefined;
let pause: ReturnType<typeof setTimeout> | undefined;

function current(): { screen: string; settings: URLSearchParams } {
  const hash = waiting?.over === location.hash ? waiting.hash : location.hash;
  const [path = '', query] = hash.replace(/^#?\/?/, '').split(/\?(.*)/s);
  return { screen: `/${path}`, settings: new URLSearchParams(query) };
}

function write(): void {
  clearTimeout(pause);
  pause = waiting && setTimeout(write, WRITE_EVERY_MS);
  if (waiting?.over === location.hash) history.replaceState(history.state, '', waiting.hash);
  waiting = undefined;
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function announce(): void {
  dispatchEvent(new HashChangeEvent('hashchange'));
}

function navigate(to: string, { replace = false } = {}): void {
  write();
  history[replace ? 'replaceState' : 'pushState'](null, '', `#${to}`);
  announce();
}

/** For the router, which is not shown the settings. Its own hook would move them out of the fragment, for good. */
export function useScreen(): [string, typeof navigate] {
  return [useSyncExternalStore(subscribe, () => current().screen), navigate];
}
useScreen.hrefs = (href: string) => `#${href}`;

/** A setting of this screen that a link, a reload and Back all keep. To change it adds no step to go back through. */
export function useAddress(name: string): [string | undefined, (value: string | undefined) => void] {
  const [own] = useScreen();
  const set = (value: string | undefined) => {
    const { screen, settings } = current();
    // An answer may come after its screen has been left.
    if (screen !== own || (settings.get(name) ?? '') === (value ?? '')) return;
    if (value) settings.set(name, value);
    else settings.delete(name);
    waiting = {
      over: location.hash,
      hash: `#${screen}${settings.size > 0 ? `?${settings.toString()}` : ''}`,
    };
    if (pause === undefined) write();
    announce();
  };
  return [useSyncExternalStore(subscribe, () => current().settings.get(name) ?? undefined), set];
}

/** As `useAddress`, for a position in the log. Anything else counts as not given. */
export function useAddressedPosition(name: string): [number | undefined, (position?: number) => void] {
  const [text = '', set] = useAddress(name);
  return [/^[1-9]\d{0,14}$/.test(text) ? Number(text) : undefined, (position) => set(position?.toString())];
}
