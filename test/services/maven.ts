import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { findMaven, notInstalled, runProgram } from './programs.js';
import { inRepository } from './repository.js';

const CACHE = inRepository('node_modules/.cache/leyline');

export function kafkaClassPath(): Promise<string> {
  return classPathOf(inRepository('test/services/pom.xml'));
}

/** The jars that a POM names. Maven is asked only when the POM has changed or a jar is gone. */
export async function classPathOf(pom: string): Promise<string> {
  const digest = createHash('sha256')
    .update(await readFile(pom))
    .digest('hex');
  const cached = join(CACHE, `class-path-${digest.slice(0, 16)}.txt`);
  const known = await readFile(cached, 'utf8').catch(() => '');
  if (known.split(delimiter).every((jar) => existsSync(jar))) return known;

  // Renamed into place, so that a parallel launcher never reads half a list.
  const draft = `${cached}.${randomUUID()}`;
  await mkdir(CACHE, { recursive: true });
  try {
    const goal = ['dependency:build-classpath', `-Dmdep.outputFile=${draft}`];
    await runProgram(findMaven() ?? notInstalled('Maven'), ['--batch-mode', '--quiet', '-f', pom, ...goal]);
    await rename(draft, cached);
  } finally {
    await rm(draft, { force: true });
  }
  return readFile(cached, 'utf8');
}
