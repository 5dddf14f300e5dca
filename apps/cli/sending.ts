import { randomUUID } from 'node:crypto';
import type { Json, Reply, Schema } from '@leyline/client';
import { Option } from 'commander';
import { almanacOf } from './almanac.js';
import type { Context, OpenWorld } from './context.js';
import { Failure, invalid } from './failure.js';
import { interruptible } from './interruption.js';
import { counted } from './kernel.js';
import { digestLines } from './output/digest.js';
import { withDates } from './output/game-time.js';
import { withProgress } from './output/progress.js';
import { retconLines } from './output/retcon-report.js';
import { sheet } from './output/sheet.js';

export const ADVANCE = 'AdvanceTime';
export const RETCON = 'Retcon';
const MOST_TOLD = 50;

export interface Keyed {
  readonly idempotencyKey?: string;
}

export function keyOption(): Option {
  const help = 'the same key and body again record nothing, and give the first reply';
  return new Option('--idempotency-key <key>', help).argParser((key) => {
    if (/^[\x21-\x7e]+$/.test(key)) return key;
    throw invalid('An idempotency key must be visible ASCII text, without spaces.');
  });
}

/** The command is recorded by now, so a failure to fetch its sentences must not pass for its own. */
async function sentencesOf({ world }: OpenWorld, { events }: Pick<Reply, 'events'>): Promise<string[]> {
  const told = events.slice(0, MOST_TOLD);
  const [first] = told;
  if (!first) return [];
  const listing = world.history.events({ after: first.position - 1, limit: told.length, sentences: true });
  const { items } = await listing.page().catch(() => ({ items: told }));
  const sentences = new Map(items.map(({ position, sentence }) => [position, sentence]));
  const more = events.length - told.length;
  return [
    ...told.map(({ position, type }) => sentences.get(position) || type),
    ...(more > 0 ? [`And ${counted(more, 'more event')}.`] : []),
  ];
}

function receipt({ commandId, position }: Pick<Reply, 'commandId' | 'position'>): string {
  return `Command ${commandId}, at position ${position}.`;
}

async function advance(
  context: Context,
  { world, view }: OpenWorld,
  body: Json,
  idempotencyKey: string,
): Promise<void> {
  const reason = new Failure(
    'interrupted',
    'Interrupted. An advance that has begun goes on: "leyline send CancelAdvance" ends it.',
    { idempotencyKey },
  );
  const reply = await withProgress('Advancing', (report) =>
    interruptible(
      (signal) =>
        world.send(ADVANCE, body, {
          idempotencyKey,
          signal,
          onProgress: ({ progress, eventCount }) => report(progress, counted(eventCount, 'event')),
        }),
      reason,
    ),
  );
  const verb = reply.result.cancelled === true ? 'Cancelled after' : 'Advanced';
  await context.terminal.show(reply, async () => [
    ...digestLines(verb, reply.result, await almanacOf(view.calendar)),
    '',
    receipt(reply),
  ]);
}

async function retcon(
  context: Context,
  opened: OpenWorld,
  body: Json,
  idempotencyKey: string,
): Promise<void> {
  const { collections } = await context.rulesetOf(opened);
  const reply = await interruptible(
    (signal) => opened.world.send(RETCON, body, { idempotencyKey, signal }),
    new Failure('interrupted', 'Interrupted. A retcon that has begun goes on to its end.', {
      idempotencyKey,
    }),
  );
  await context.terminal.show(reply, async () => [
    ...retconLines(reply.result, 'done', collections, await almanacOf(opened.view.calendar)),
    '',
    receipt(reply),
  ]);
}

/** Sends a command once, and tells what came of it. */
export async function send(
  context: Context,
  opened: OpenWorld,
  [name, body, result = {}]: readonly [name: string, body: Json, result?: Schema],
  { idempotencyKey = randomUUID() }: Keyed,
): Promise<void> {
  if (name === ADVANCE) return advance(context, opened, body, idempotencyKey);
  if (name === RETCON) return retcon(context, opened, body, idempotencyKey);
  const reply = await interruptible(
    (signal) => opened.world.send(name, body, { idempotencyKey, signal }),
    new Failure('interrupted', 'Interrupted.', { idempotencyKey }),
  );
  await context.terminal.show(reply, async () => {
    const told = withDates(reply.result, result, await almanacOf(opened.view.calendar));
    const parts = [await sentencesOf(opened, reply), sheet(told), [receipt(reply)]];
    return parts.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])).slice(1);
  });
}
