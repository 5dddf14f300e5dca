import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tempFolder } from '../services/index.js';
import { kafkaClassPath } from '../services/maven.js';
import { findJava, findKcat, notInstalled, runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

interface Keyed {
  readonly key?: unknown;
  readonly value: unknown;
}

/** Sends the records as one batch, with librdkafka. */
export async function kcat([broker]: string[], records: Keyed[], ...flags: string[]): Promise<void> {
  const folder = tempFolder('kcat');
  const file = join(folder.path, 'records');
  await writeFile(file, records.map(({ key, value }) => `${String(key)}|${String(value)}\n`).join(''));
  const produce = ['-P', '-b', broker, '-t', 'leyline.commands', '-K', '|', '-X', 'linger.ms=200'];
  try {
    await runProgram(findKcat() ?? notInstalled('kcat'), [...produce, ...flags, '-l', file]);
  } finally {
    await folder.remove();
  }
}

/** Sends each record in a batch of its own, with Kafka's Java client. */
export async function java([broker]: string[], records: (Keyed & { codec: string })[]): Promise<void> {
  const program = [
    '-XX:TieredStopAtLevel=1',
    '-XX:-UsePerfData',
    inRepository('test/kafka/Produce.java'),
    broker,
  ];
  await runProgram(
    findJava() ?? notInstalled('Java'),
    [...program, ...records.flatMap(({ codec, key, value }) => [codec, String(key), String(value)])],
    { env: { ...process.env, CLASSPATH: await kafkaClassPath() } },
  );
}
