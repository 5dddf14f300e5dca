/** Gives each lane a turn, so that one full lane delays another by one item at a time. */
export class FairQueue<Item> {
  private readonly lanes = new Map<string, Item[]>();
  private count = 0;

  get size(): number {
    return this.count;
  }

  sizeOf(lane: string): number {
    return this.lanes.get(lane)?.length ?? 0;
  }

  add(lane: string, item: Item): void {
    const waiting = this.lanes.get(lane);
    if (waiting) waiting.push(item);
    else this.lanes.set(lane, [item]);
    this.count++;
  }

  take(most: number): Item[] {
    const taken: Item[] = [];
    // A Map's iterator reaches what is added while it runs, so a lane put back comes round again.
    for (const [lane, waiting] of this.lanes) {
      if (taken.length === most) break;
      taken.push(...waiting.splice(0, 1));
      this.lanes.delete(lane);
      if (waiting.length > 0) this.lanes.set(lane, waiting);
    }
    this.count -= taken.length;
    return taken;
  }
}
