/** Query options for what no event tells of, such as the tokens or the list of worlds. A hidden tab does not ask. */
export const UNANNOUNCED = { refetchInterval: 10_000, refetchOnWindowFocus: true } as const;
