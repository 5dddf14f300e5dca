import { randomKey } from './transport.js';

// Of a page. This library is compiled without a browser's types.
declare const document: { readonly hidden: boolean } | undefined;
declare function addEventListener(type: string, listener: () => void, options: { signal: AbortSignal }): void;

export interface Turn {
  readonly hasFeed: boolean;
  readonly ended: AbortSignal;
}

let thisTab: string | undefined;

/**
 * Over HTTP/1.1 a browser has six connections to a server, for all its tabs, and a feed keeps one for itself.
 * So only the tab that was last turned to has a feed. Two that claim it at once both give way, which is safe.
 * Web Locks would serve, but a page on plain HTTP has none.
 */
export function takeTurns(signal: AbortSignal): () => Turn {
  let turn = new AbortController();
  if (typeof document === 'undefined' || typeof BroadcastChannel === 'undefined')
    return () => ({ hasFeed: true, ended: turn.signal });

  const page = document;
  const tabs = new BroadcastChannel('leyline.feed');
  thisTab ??= randomKey();
  let hasFeed = false;
  const become = (holder: boolean) => {
    if (holder === hasFeed) return;
    const last = turn;
    [hasFeed, turn] = [holder, new AbortController()];
    last.abort();
  };
  // A hidden tab may be put to sleep, and would then hear no claim.
  const claim = () => {
    if (!page.hidden) tabs.postMessage(thisTab);
    become(!page.hidden);
  };
  tabs.onmessage = ({ data }: { data: unknown }) => {
    if (data !== thisTab) become(false);
  };
  for (const type of ['focus', 'visibilitychange']) addEventListener(type, claim, { signal });
  signal.addEventListener('abort', () => tabs.close());
  claim();
  return () => ({ hasFeed, ended: turn.signal });
}
