import type { WorldEvent } from '@leyline/kernel';

export interface Subscriber {
  /** Some events of a world, all of one epoch: perhaps repeated, perhaps after a gap. They come again if this rejects. */
  receive(world: string, epoch: number, events: readonly WorldEvent[]): Promise<void>;
  /** The world's log has grown. */
  wake(world: string): void;
}

/** How news of events reaches the projector. */
export abstract class EventSubscription {
  abstract start(subscriber: Subscriber): void;
  abstract stop(): Promise<void>;
}
