export type ResearchState = Readonly<Record<string, unknown>>;
