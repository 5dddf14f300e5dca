import { randomKey } from '@leyline/client';

const TOKEN = 'leyline.token';
const REMEMBERED = 'leyline.remembered';
/** It changes at each signing out, so that even a tab that was asleep or closed at the time learns of it. */
const SIGNED_OUT = 'leyline.signed-out';

function lastSignOut(): string {
  return localStorage.getItem(SIGNED_OUT) ?? '';
}

/** A tab has its own token, so a Judge can open a player's link and stay signed in elsewhere. */
export const keyring = {
  token(): string | null {
    if ((sessionStorage.getItem(SIGNED_OUT) ?? '') !== lastSignOut()) sessionStorage.clear();
    return sessionStorage.getItem(TOKEN) ?? localStorage.getItem(REMEMBERED);
  },

  /** For this tab alone. */
  keep(token: string): void {
    sessionStorage.setItem(TOKEN, token);
    sessionStorage.setItem(SIGNED_OUT, lastSignOut());
  },

  /** For the device. Only its user may ask for that. */
  remember: (token: string): void => localStorage.setItem(REMEMBERED, token),

  remembers: (): boolean => localStorage.getItem(REMEMBERED) !== null,

  /** Release 0.1.0 left a key on the device without asking. */
  dropUnasked: (): void => localStorage.removeItem(TOKEN),

  /** For a token that the server has refused. */
  forget(token: string): void {
    if (sessionStorage.getItem(TOKEN) === token) sessionStorage.clear();
    if (localStorage.getItem(REMEMBERED) === token) localStorage.removeItem(REMEMBERED);
  },

  /** In every tab, whichever token it holds. */
  forgetAll(): void {
    sessionStorage.clear();
    localStorage.removeItem(REMEMBERED);
    localStorage.setItem(SIGNED_OUT, randomKey());
  },
};
