import type { Signals } from '@leyline/store';
import { EventSubscription, type Subscriber } from './event-subscription.js';

/** Without a broker there is nothing to relay: the subscriber is woken, and reads the log from its checkpoint. */
export class InProcessSubscription extends EventSubscription {
  private stopListening: (() => void) | undefined;

  constructor(private readonly signals: Signals) {
    super();
  }

  start(subscriber: Subscriber): void {
    this.stopListening = this.signals.listen('appended', (world) => subscriber.wake(world));
  }

  stop(): Promise<void> {
    this.stopListening?.();
    return Promise.resolve();
  }
}
