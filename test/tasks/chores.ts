import { getPriority } from 'node:os';
import { isMainThread } from 'node:worker_threads';
import { asStream, tasksIn, type TaskContext } from '@leyline/platform';

/** It counts in a sequence, where a test can see how far the database's side of the work has come. */
export interface Chore {
  readonly sequence: string;
  readonly steps: number;
}

const PART = 'x'.repeat(2 ** 16);

async function step({ database }: TaskContext, { sequence }: Chore): Promise<void> {
  await database.rows('SELECT nextval($1::text)', [sequence]);
}

async function* parts(context: TaskContext, chore: Chore): AsyncGenerator<string> {
  for (let count = 0; count < chore.steps; count++) yield step(context, chore).then(() => PART);
  throw new Error('Out of ink');
}

const task = tasksIn('test/tasks/chores.js');

export const count = task('count', async (context, chore: Chore) => {
  for (let done = 0; done < chore.steps; done++) await step(context, chore);
  return { isMainThread, priority: getPriority() };
});

/** Takes any failure for the end of its work. */
export const countHeedlessly = task('count-heedlessly', (context, chore: Chore) =>
  count.run(context, chore).catch(() => 'All done'),
);

export const scribble = task(
  'scribble',
  asStream((context, chore: Chore) => Promise.resolve({ position: 1, body: parts(context, chore) })),
);

export const hang = task('hang', () => {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
  return Promise.resolve('Woke up');
});
