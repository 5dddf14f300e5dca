export interface Turn {
  readonly hasFeed: boolean;
  readonly ended: AbortSignal;
}

/**
 * Over HTTP/1.1 a browser has six connections to a server, for all its tabs, and a feed keeps one for itself.
 * So only the tab that was last turned to has a feed. Two that claim it at once both give way, which is safe.
 * Web Locks would serve, but a page on plain HTTP has none.
 */
export function takeTurns(signal: AbortSignal): () => Turn {
  const tabs = new BroadcastChannel('leyline.feed');
  let hasFeed = false;
  let turn = new AbortController();
  const become = (holder: boolean) => {
    if (holder === hasFeed) return;
    const last = turn;
    [hasFeed, turn] = [holder, new AbortController()];
    last.abort();
  };
  // A hidden tab may be put to sleep, and would then hear no claim.
  const claim = () => {
    if (!document.hidden) tabs.postMessage('claimed');
    become(!document.hidden);
  };
  tabs.addEventListener('message', () => become(false));
  for (const type of ['focus', 'visibilitychange']) addEventListener(type, claim, { signal });
  signal.addEventListener('abort', () => tabs.close());
  claim();
  return () => ({ hasFeed, ended: turn.signal });
}
