import { range } from '@leyline/kernel';
import { createParser } from 'eventsource-parser';
import { Agent, request } from 'undici';
import { eventually } from '../services/index.js';
import { startOn, type Bench } from './bench.js';
import { percentile, report, spread } from './figures.js';
import { Http } from './http.js';
import { createCharacters, must } from './workload.js';

const ROUNDS = 100;

/** Each listener is a player with a token and a character of its own, so no two see the same. */
export async function listeners({ postgres, shrink }: Bench): Promise<void> {
  const count = 1000 / shrink;
  const url = await postgres.createDatabase();
  const [command, chronicle] = await Promise.all([startOn(url, 'command'), startOn(url, 'chronicle')]);
  const [writes, feeds, dispatcher] = [
    new Http(command.url),
    new Http(chronicle.url),
    new Agent({ bodyTimeout: 0 }),
  ];
  await writes.json('/v1/worlds', { id: 'feed', ruleset: 'eldritch' });
  const send = await writes.sender('feed');
  await createCharacters(send, count);

  const delays: number[] = [];
  let sentAt = 0;
  for (const index of range(0, count - 1)) {
    const { token } = await writes.json('/v1/worlds/feed/tokens', {
      role: 'player',
      name: 'A player',
      characters: [`c${index}`],
    });
    const { body } = await request(`${chronicle.url}/v1/worlds/feed/history/feed`, {
      dispatcher,
      headers: { authorization: `Bearer ${String(token)}` },
    });
    const parser = createParser({ onEvent: () => void delays.push(performance.now() - sentAt) });
    body.on('data', (chunk) => parser.feed(String(chunk))).on('error', () => undefined);
  }
  const peak = await feeds.peakDuring(async () => {
    for (const round of range(1, ROUNDS)) {
      sentAt = performance.now();
      await must(send, 'CreatePlace', { name: `Place ${round}`, area: 1 });
      await eventually(() => {
        if (delays.length !== round * count)
          throw new Error(`${delays.length} of ${round * count} events have arrived.`);
      });
    }
  });
  const at = (share: number) => spread([percentile(delays, share)], ' ms');
  report(
    `From a command to each of ${count.toLocaleString('en')} listeners`,
    `p50 ${at(0.5)}; p99 ${at(0.99)}; in ${spread([peak], ' MB')}`,
  );
  await Promise.all([writes.close(), feeds.close(), dispatcher.destroy()]);
  await Promise.all([command.stop(), chronicle.stop()]);
}
