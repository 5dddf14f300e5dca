import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from '../services/index.js';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;
/** A process that lasted this long was well, and its next death starts the pauses afresh. */
const HEALTHY_AFTER_MS = 10_000;

/** Starts again whatever dies, until it is told to stop. */
export class Supervisor {
  private readonly tiers: Service[][] = [];
  private stopping = false;

  /** Looks after a service that has just started. Higher tiers depend on lower ones, and stop before them. */
  keep(name: string, service: Service, tier: number): void {
    (this.tiers[tier] ??= []).push(service);
    let startedAt = Date.now();
    let pause = FIRST_PAUSE_MS;
    let reviving = false;

    const revive = async (): Promise<void> => {
      reviving = true;
      while (!service.running && !this.stopping) {
        const wasWell = Date.now() - startedAt > HEALTHY_AFTER_MS;
        pause = wasWell ? FIRST_PAUSE_MS : Math.min(2 * pause, LONGEST_PAUSE_MS);
        await sleep(pause);
        startedAt = Date.now();
        await service.restart().then(
          () => announce(name, service),
          (failure: unknown) => this.stopping || console.error(String(failure)),
        );
      }
      reviving = false;
    };

    announce(name, service);
    service.onExit(({ code, signal, requested }) => {
      if (requested || this.stopping) return;
      console.log(`${name} exited with ${signal ?? `code ${String(code)}`}`);
      if (!reviving) void revive();
    });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    for (const tier of this.tiers.filter(Boolean).reverse()) {
      await Promise.all(tier.map((service) => service.stop()));
    }
  }
}

function announce(name: string, { pid }: Service): void {
  console.log(`started ${name} pid ${pid}`);
}
