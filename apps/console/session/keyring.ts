const SLOT = 'leyline.token';

/** A tab has its own token, so a Judge can open a player's link and stay signed in elsewhere. */
export const keyring = {
  token: (): string | null => sessionStorage.getItem(SLOT) ?? localStorage.getItem(SLOT),

  remembers: (): boolean => localStorage.getItem(SLOT) !== null,

  keep(token: string, remember: boolean): void {
    sessionStorage.setItem(SLOT, token);
    if (remember) localStorage.setItem(SLOT, token);
  },

  forget(token: string): void {
    for (const storage of [sessionStorage, localStorage]) {
      if (storage.getItem(SLOT) === token) storage.removeItem(SLOT);
    }
  },
};
