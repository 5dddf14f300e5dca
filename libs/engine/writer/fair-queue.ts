interface Lane<Item> {
  readonly waiting: Item[];
  size: number;
}

/** Gives each lane a turn, so that one full lane delays another by one item at a time. Sizes count by `weightOf`. */
export class FairQueue<Item> {
  private readonly lanes = new Map<string, Lane<Item>>();
  private count = 0;

  constructor(private readonly weightOf: (item: Item) => number = () => 1) {}

  get size(): number {
    return this.count;
  }

  sizeOf(name: string): number {
    return this.lanes.get(name)?.size ?? 0;
  }

  add(name: string, item: Item): void {
    const weight = this.weightOf(item);
    const lane = this.lanes.get(name) ?? { waiting: [], size: 0 };
    this.lanes.set(name, lane);
    lane.waiting.push(item);
    lane.size += weight;
    this.count += weight;
  }

  /** Takes items until they weigh at least `enough`, or one `isLast`, or none is left. */
  take(enough: number, isLast?: (item: Item) => boolean): Item[] {
    const taken: Item[] = [];
    const left = this.count - enough;
    // A Map's iterator reaches what is added while it runs, so a lane put back comes round again.
    for (const [name, lane] of this.lanes) {
      const item = this.count > left ? lane.waiting.shift() : undefined;
      if (item === undefined) break;
      const weight = this.weightOf(item);
      taken.push(item);
      lane.size -= weight;
      this.count -= weight;
      this.lanes.delete(name);
      if (lane.waiting.length > 0) this.lanes.set(name, lane);
      if (isLast?.(item)) break;
    }
    return taken;
  }
}
