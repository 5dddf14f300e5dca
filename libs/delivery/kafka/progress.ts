/** A session that has lasted this long is not just the next turn of a loop of crashes. */
const SETTLED_MS = 3000;

/** Whether a consumer gets anywhere. Heartbeats cannot tell: one that is stuck, or crashes on each try, still sends them. */
export class Progress {
  heardAt = Date.now();
  /** For each partition with a batch in hand, when that last moved. */
  private readonly inHand = new Map<number, number>();
  private session = { joinedAt: Infinity, hasMoved: false };
  private crashes: { readonly first: number; readonly last: number } | undefined;

  get stalledMs(): number {
    const crashing = this.crashes ? this.crashes.last - this.crashes.first : 0;
    return Math.max(crashing, Date.now() - Math.min(this.heardAt, ...this.inHand.values()));
  }

  joined(): void {
    this.session.joinedAt = Math.min(this.session.joinedAt, Date.now());
  }

  heard(): void {
    this.heardAt = Date.now();
    const { joinedAt, hasMoved } = this.session;
    if (this.heardAt - joinedAt >= SETTLED_MS && (hasMoved || this.inHand.size === 0))
      this.crashes = undefined;
  }

  took(partition: number): void {
    this.inHand.set(partition, Date.now());
  }

  moved(partition: number): void {
    this.took(partition);
    this.session.hasMoved = true;
  }

  released(partition: number): void {
    this.inHand.delete(partition);
  }

  crashed(): void {
    this.crashes = { first: this.crashes?.first ?? Date.now(), last: Date.now() };
    this.session = { joinedAt: Infinity, hasMoved: false };
  }
}
