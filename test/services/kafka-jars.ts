import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { findMaven, notInstalled, runProgram } from './programs.js';
import { inRepository } from './repository.js';

const POM = inRepository('test/services/pom.xml');
const CACHE = inRepository('node_modules/.cache/leyline');

/** The class path of Apache Kafka. Maven is asked only when the POM has changed or a jar is gone. */
export async function kafkaClassPath(): Promise<string> {
  const pom = await readFile(POM);
  const cached = join(CACHE, `kafka-${createHash('sha256').update(pom).digest('hex').slice(0, 16)}.txt`);
  const known = await readFile(cached, 'utf8').catch(() => '');
  if (known.split(delimiter).every((jar) => existsSync(jar))) return known;

  // Renamed into place, so that a parallel launcher never reads half a list.
  const draft = `${cached}.${randomUUID()}`;
  await mkdir(CACHE, { recursive: true });
  try {
    const goal = ['dependency:build-classpath', `-Dmdep.outputFile=${draft}`];
    await runProgram(findMaven() ?? notInstalled('Maven'), ['--batch-mode', '--quiet', '-f', POM, ...goal]);
    await rename(draft, cached);
  } finally {
    await rm(draft, { force: true });
  }
  return readFile(cached, 'utf8');
}
