import { DatabaseUnavailable, WorldGone } from '@leyline/store';
import { Logger } from '@nestjs/common';

/** Keeps the worlds of some background work apart, and logs a lasting fault once. */
export class WorldFaults {
  private readonly logger: Logger;
  /** Why each world was last passed over. */
  private readonly faults = new Map<string, string>();

  constructor(work: string) {
    this.logger = new Logger(work);
  }

  /** One world's fault, such as a ruleset that this version lacks, must not hold up those beside it. */
  async alone(world: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
      this.faults.delete(world);
    } catch (error) {
      if (error instanceof DatabaseUnavailable) throw error;
      if (error instanceof WorldGone) return;
      const fault = String(error);
      if (this.faults.get(world) !== fault) this.logger.error({ world, msg: `Passed over: ${fault}` });
      this.faults.set(world, fault);
    }
  }
}
