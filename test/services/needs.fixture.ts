import { beforeAll, describe } from '@jest/globals';
import { kafkaClassPath } from './maven.js';
import {
  findChromium,
  findJava,
  findKcat,
  findMaven,
  findPgBouncer,
  findPostgres,
  HOW_TO_INSTALL,
} from './programs.js';

const PROGRAMS = {
  postgres: { PostgreSQL: findPostgres },
  pgbouncer: { PgBouncer: findPgBouncer },
  kafka: { Java: findJava, Maven: findMaven },
  java: { Java: findJava, Maven: findMaven },
  kcat: { kcat: findKcat },
  chromium: { Chromium: findChromium },
};

export const DOWNLOAD_TIMEOUT_MS = 15 * 60_000;

/** A suite that starts real servers. It is skipped where a program is missing, and the reporter says so. */
export function describeWith(needs: (keyof typeof PROGRAMS)[], name: string, suite: () => void): void {
  const missing = needs
    .flatMap((need) => Object.entries(PROGRAMS[need]))
    .filter(([, find]) => !find())
    .map(([program]) => `${program} (${HOW_TO_INSTALL[program]})`);
  if (missing.length > 0) return describe.skip(`${name}: install ${missing.join(' and ')}`, suite);

  describe(name, () => {
    // The first download of the jars must not count against the time that a test is given.
    if (needs.includes('kafka')) beforeAll(kafkaClassPath, DOWNLOAD_TIMEOUT_MS);
    suite();
  });
}
