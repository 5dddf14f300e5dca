/** Stands for every stream of a collection. */
export const EVERYTHING = '*';

/** What of one collection must be read again. */
export class Stale {
  /** Of the collection's streams. Only a list's answer says it, so until then every name is kept. */
  kind: string | undefined;
  /** Streams and kinds, each with the last position that named it. */
  private readonly named = new Map<string, number>();
  /** No event up to here is news, as all was read at this position or later. */
  private readWholeAt = 0;
  /** What was read at a position that the feed had not reached. */
  private ahead = { position: 0, names: new Set<string>() };

  get isEmpty(): boolean {
    return this.named.size === 0;
  }

  add(name: string, position = Infinity): void {
    if (this.concerns(name, position)) this.named.set(name, Math.max(position, this.named.get(name) ?? 0));
  }

  /** For when no position can be trusted. */
  addEverything(): void {
    this.kind = undefined;
    this.readWholeAt = 0;
    this.ahead = { position: 0, names: new Set() };
    this.named.clear();
    this.add(EVERYTHING);
  }

  /** The feed vouches only for what it has heard: a restore may have taken back whatever was read past that. */
  addReadAfter(heard: number): void {
    if (this.ahead.position <= heard) return;
    this.readWholeAt = 0;
    for (const name of this.ahead.names) this.add(name);
  }

  /** Empties it. */
  take(): string[] {
    const names = [...this.named].filter((entry) => this.concerns(...entry)).map(([name]) => name);
    this.named.clear();
    return names;
  }

  /** Undefined if one of the names is that of the whole collection. */
  idsIn(names: readonly string[]): string[] | undefined {
    const isWhole = names.some((name) => !name.includes('/'));
    return isWhole ? undefined : names.map((name) => name.slice(name.indexOf('/') + 1));
  }

  /** `positions` are those that the answers reflected, and `heard` is the feed's. */
  noteRead(names: readonly string[], positions: readonly number[], heard: number): void {
    if (names.includes(EVERYTHING)) this.readWholeAt = Math.min(...positions);
    if (this.ahead.position <= heard) this.ahead.names.clear();
    this.ahead.position = Math.max(this.ahead.position, ...positions);
    for (const name of names) this.ahead.names.add(name);
  }

  private concerns(name: string, position: number): boolean {
    const { kind } = this;
    const isOfKind = kind === undefined || name === kind || name.startsWith(`${kind}/`);
    return position > this.readWholeAt && (isOfKind || name === EVERYTHING);
  }
}
