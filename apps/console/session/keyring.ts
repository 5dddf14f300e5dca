import { randomKey } from '@leyline/client';

/** The tab's keys, the one in use first. */
const TOKEN = 'leyline.token';
/** The device's keys, the one last chosen first. */
const REMEMBERED = 'leyline.remembered';
/** A key that came by a link, until its holder has said whether the device is to keep it. */
const UNDECIDED = 'leyline.undecided';
/** A key that has replaced its holder's own, until they have seen its link. */
const UNSEEN = 'leyline.unseen';
/** It changes at each signing out, so that even a tab that was asleep or closed at the time learns of it. */
const SIGNED_OUT = 'leyline.signed-out';

function lastSignOut(): string {
  return localStorage.getItem(SIGNED_OUT) ?? '';
}

/** A line each: a key is sent in a header, so it has no line break. */
function keysIn(storage: Storage, slot: string) {
  const all = () => storage.getItem(slot)?.split('\n') ?? [];
  const without = (token: string) => all().filter((each) => each !== token);
  const store = (tokens: readonly string[]) =>
    tokens.length > 0 ? storage.setItem(slot, tokens.join('\n')) : storage.removeItem(slot);
  return {
    all,
    putFirst: (token: string) => store([token, ...without(token)]),
    remove: (token: string) => store(without(token)),
  };
}

const tab = keysIn(sessionStorage, TOKEN);
const device = keysIn(localStorage, REMEMBERED);

function catchUpWithSignOut(): void {
  if ((sessionStorage.getItem(SIGNED_OUT) ?? '') !== lastSignOut()) sessionStorage.clear();
}

/** A tab has its own token, so a Judge can open a player's link and stay signed in elsewhere. */
export const keyring = {
  /** All that this tab may sign in with, the one in use first. */
  tokens(): string[] {
    catchUpWithSignOut();
    return [...new Set([...tab.all(), ...device.all()])];
  },

  token: (): string | null => keyring.tokens()[0] ?? null,

  /** For this tab alone, which uses it from now on. */
  keep(token: string): void {
    catchUpWithSignOut();
    tab.putFirst(token);
    sessionStorage.setItem(SIGNED_OUT, lastSignOut());
  },

  /** As `keep`, for a key whose holder has not been asked about the device. */
  receive(token: string): void {
    keyring.keep(token);
    sessionStorage.setItem(UNDECIDED, token);
  },

  isUndecided: (token: string): boolean =>
    sessionStorage.getItem(UNDECIDED) === token && !keyring.remembers(token),

  /** As `keep`, for the new secret of a token that has rotated itself. */
  renew(token: string, isRemembered: boolean): void {
    keyring.keep(token);
    keyring.remember(token, isRemembered);
    sessionStorage.setItem(UNSEEN, token);
  },

  isUnseen: (token: string): boolean => sessionStorage.getItem(UNSEEN) === token,

  markSeen: (): void => sessionStorage.removeItem(UNSEEN),

  /** Whether the device keeps it. Only its user may ask for that. */
  remember(token: string, isWanted = true): void {
    if (isWanted) device.putFirst(token);
    else device.remove(token);
    if (sessionStorage.getItem(UNDECIDED) === token) sessionStorage.removeItem(UNDECIDED);
  },

  remembers: (token: string): boolean => device.all().includes(token),

  /** Release 0.1.0 left a key on the device without asking. */
  dropUnasked: (): void => localStorage.removeItem(TOKEN),

  /** For a token that the server has refused. What the tab has read with it goes too. */
  forget(token: string): void {
    keyring.remember(token, false);
    const [inUse, ...others] = tab.all();
    tab.remove(token);
    if (inUse !== token) return;
    sessionStorage.clear();
    for (const other of others.reverse()) keyring.keep(other);
  },

  /** In every tab, whichever token it holds. */
  forgetAll(): void {
    sessionStorage.clear();
    localStorage.removeItem(REMEMBERED);
    localStorage.setItem(SIGNED_OUT, randomKey());
  },
};
