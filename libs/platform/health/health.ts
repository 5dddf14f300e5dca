import { Injectable } from '@nestjs/common';
import { Config } from '../config/config.js';

/** Says what is wrong, or nothing. */
export type Check = () => string | undefined | Promise<string | undefined>;

const CHECK_TIMEOUT_MS = 3000;

/** An app is ready while it gets on with its work. A stuck consumer looks alive, so checks measure progress. */
@Injectable()
export class Health {
  private readonly checks = new Map<string, Check>();
  private progressedAt = () => 0;

  constructor(private readonly config: Config) {}

  check(name: string, check: Check): void {
    this.checks.set(name, check);
  }

  /** Others wait behind long work, and are not at fault while it gets on. `progressedAt` gives the time that it last did. */
  allowFor(progressedAt: () => number): void {
    this.progressedAt = progressedAt;
  }

  /** `waitingSince` gives the time of the last progress while there is work, and undefined when there is none. */
  expectProgress(name: string, waitingSince: () => number | undefined): void {
    this.check(name, () => {
      const seconds = Math.floor(
        (Date.now() - Math.max(waitingSince() ?? Date.now(), this.progressedAt())) / 1000,
      );
      return seconds >= this.config.LEYLINE_STALL_SECONDS
        ? `has work, and no progress for ${seconds} s`
        : undefined;
    });
  }

  async faults(): Promise<string[]> {
    const asked = Date.now();
    const faults = await Promise.all(
      [...this.checks].map(async ([name, check]) => {
        const timeout = new Promise((resolve) => setTimeout(resolve, CHECK_TIMEOUT_MS).unref()).then(() =>
          this.progressedAt() >= asked ? undefined : 'does not answer',
        );
        const fault = await Promise.race([Promise.resolve().then(check), timeout]).catch(
          () => 'does not answer',
        );
        return fault === undefined ? [] : [`The ${name} ${fault}.`];
      }),
    );
    return faults.flat();
  }
}
