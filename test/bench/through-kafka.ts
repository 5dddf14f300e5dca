import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, startKafka } from '../services/index.js';
import { startOn, type Bench } from './bench.js';
import { atLeast, median, milliseconds, percentile, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import { table } from './over-http.js';
import { after, drive } from './workload.js';

const WORLD = '/v1/worlds/kafka';

export async function throughKafka({ postgres, runs, seconds }: Bench): Promise<void> {
  const [url, kafka] = await Promise.all([postgres.createDatabase(), startKafka()]);
  const delivery = { KAFKA_BROKERS: String(kafka.brokers), KAFKA_SESSION_TIMEOUT_MS: '60000' };
  const apps = await Promise.all([
    startOn(url, 'command'),
    startOn(url, 'query'),
    startOn(url, 'relay', delivery),
    startOn(url, 'projector', delivery),
  ]);
  const [, , relay, projector] = apps;
  const [writes, reads, projecting] = [new Http(apps[0].url), new Http(apps[1].url), new Http(projector.url)];
  const head = async () => Number((await reads.json(WORLD)).position);
  const visible = (position: number) =>
    eventually(() => reads.json(`${WORLD}/characters/c0?minPosition=${position}`));
  const turn = await table(writes, 'kafka');
  await drive(turn, after(seconds));
  await visible(await head());

  // The relay and the projector stand still while commands are written, and then catch up.
  const bursts = await repeat(runs, async () => {
    for (const app of [relay, projector]) app.freeze();
    const before = await head();
    const { perSecond } = await drive(turn, after(seconds));
    const events = (await head()) - before;
    const time = await milliseconds(async () => {
      for (const app of [relay, projector]) app.thaw();
      await visible(before + events);
    });
    return { perSecond, written: events / seconds, projected: (events * 1000) / time };
  });
  const [projected, written] = [bursts.map((each) => each.projected), bursts.map((each) => each.written)];
  report(
    'Catching up through Kafka: events',
    spread(projected, '/s'),
    `written over HTTP: ${spread(written, '/s')}`,
    atLeast(1, projected, written),
  );

  const pace = median(bursts.map(({ perSecond }) => perSecond)) / 2;
  const delays = await repeat(runs, async () => {
    const isOver = after(seconds);
    const playing = drive(turn, isOver, pace);
    const samples: number[] = [];
    while (!isOver()) {
      const { position } = await writes.json(`${WORLD}/commands/PurifyStigma`, { character: 'c999' });
      samples.push(await milliseconds(() => visible(Number(position))));
      await sleep(5);
    }
    await playing;
    return samples;
  });
  const at = (share: number) =>
    spread(
      delays.map((samples) => percentile(samples, share)),
      ' ms',
    );
  report(
    `… from commit to visible, at ${spread([pace], '')} commands a second`,
    `p50 ${at(0.5)}; p99 ${at(0.99)}`,
  );
  const from = (source: string) => projecting.metric(`leyline_projected_events_total{source="${source}"}`);
  const [byKafka, byLog] = [await from('kafka'), (await from('log')) || 0];
  report(
    '… the share that came by Kafka, and not from the log',
    spread([(100 * byKafka) / (byKafka + byLog)], '%'),
  );

  await Promise.all([writes.close(), reads.close(), projecting.close()]);
  await Promise.all(apps.map((app) => app.stop()));
  await kafka.stop();
}
