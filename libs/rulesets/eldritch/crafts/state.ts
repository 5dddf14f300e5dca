export type CraftsState = Readonly<Record<string, unknown>>;
