import { setTimeout as sleep } from 'node:timers/promises';
import type { WorldEvent } from '@leyline/kernel';
import { Engine, startOn, type Bench } from './bench.js';
import { atLeast, atMost, median, milliseconds, repeat, report, spread, under } from './figures.js';
import { Http } from './http.js';
import { plainInsert } from './plain-insert.js';
import { createCharacters, drive, forEachOf, inTurn, must, settle } from './workload.js';

const SEASON = { seasons: 1 };
const PACE_DURING_ADVANCE = 200;

async function populate(url: string, residents: number): Promise<void> {
  const engine = await Engine.on(url);
  for (const [id, count] of [
    ['large', residents],
    ['small', residents / 10],
  ] as const) {
    const send = engine.sender(await engine.createWorld(id));
    await settle(send, count, Math.ceil(count / 100));
    // Ten stand out in each, for a filter that few pass.
    await forEachOf(10, (index) =>
      must(send, 'AdjustCorruption', { character: `c${index * 9}`, points: 1000, reason: 'Sins' }),
    );
  }
  const send = engine.sender(await engine.createWorld('crowded'));
  await must(send, 'CreatePlace', { id: 'city', name: 'City', area: 100 });
  await must(send, 'InterDead', { place: 'city', count: 100 });
  await must(send, 'AdvanceTime', { by: { years: 1 } });
  await createCharacters(send, residents / 10);
  await forEachOf(residents / 10, (index) => must(send, 'Reside', { character: `c${index}`, place: 'city' }));
  await engine.stop();
}

async function lastEvents(url: string, count: number): Promise<WorldEvent[]> {
  const engine = await Engine.on(url);
  const { log } = await engine.world('large');
  const events: WorldEvent[] = [];
  for await (const page of log.events.pages({ after: (await log.head()).position - count }))
    events.push(...page);
  await engine.stop();
  return events;
}

async function advances(
  { runs }: Bench,
  url: string,
  http: Http,
  [small, large]: readonly [string, string],
): Promise<void> {
  let count = 0;
  const season = (world: string) => milliseconds(async () => (count = await http.advance(world, SEASON)));
  const times = { cold: 0, small: new Array<number>(), large: new Array<number>() };
  const peak = await http.peakDuring(async () => {
    await season('small');
    times.cold = await season('large');
    await repeat(runs, async () => [
      times.small.push(await season('small')),
      times.large.push(await season('large')),
    ]);
  });
  const rates = times.large.map((time) => (count * 1000) / time);
  const events = await lastEvents(url, count);
  const plain = await repeat(runs, () => plainInsert(url, events));
  report(
    `A season for ${large} residents: events`,
    spread(rates, '/s'),
    `a plain insert: ${spread(plain, '/s')}`,
    atLeast(0.6, rates, plain),
  );
  report('… the first after a start, with no one cached', spread([(count * 1000) / times.cold], '/s'));
  report('… memory at most', spread([peak], ' MB'), '', under(1000, [peak], ' MB'));
  report(
    '… its time',
    spread(times.large, ' ms'),
    `for ${small}: ${spread(times.small, ' ms')}`,
    atMost(12, times.large, times.small),
  );

  const quiet = async (world: string) =>
    median(await repeat(100, () => milliseconds(() => http.advance(world, 1))));
  await quiet('small');
  const idle = await repeat(runs, async () => [await quiet('large'), await quiet('small')] as const);
  const [inLarge, inSmall] = [idle.map(([time]) => time), idle.map(([, time]) => time)];
  report(
    `An advance with nothing due, ${large} residents`,
    spread(inLarge, ' ms'),
    `for ${small}: ${spread(inSmall, ' ms')}`,
    atMost(1.5, inLarge, inSmall),
  );
}

async function playDuringAdvance({ runs }: Bench, http: Http, residents: number): Promise<void> {
  const send = await http.sender('large');
  // Those who stand out may have gone mad.
  const others = inTurn(
    residents - 100,
    (_, number) => (name, body) => send(name, { ...body, character: `c${number + 100}` }),
  );
  const tails = await repeat(runs, async () => {
    let isOver = false;
    const playing = drive(others, () => isOver, PACE_DURING_ADVANCE);
    await http.advance('large', SEASON);
    isOver = true;
    return (await playing).p99;
  });
  report(
    `p99 of ${PACE_DURING_ADVANCE} commands a second during that season`,
    spread(tails, ' ms'),
    '',
    under(250, tails, ' ms'),
  );
}

/** An altar makes the shadowed city blighted, and a month then gives each resident a point. */
async function changeOfRank({ runs }: Bench, http: Http, residents: string): Promise<void> {
  const altar = (name: string, more = {}) =>
    http.json(`/v1/worlds/crowded/commands/${name}`, { place: 'city', alignment: 'chaotic', ...more });
  const results = await repeat(runs + 1, async () => {
    const change = await milliseconds(() => altar('ErectAltar', { value: 1000 }));
    const points = await milliseconds(() => http.advance('crowded', { months: 1 }));
    await altar('DestroyAltar');
    return { change, points };
  });
  const [changes, points] = [
    results.slice(1).map((each) => each.change),
    results.slice(1).map((each) => each.points),
  ];
  report(
    `A place with ${residents} residents changes rank`,
    spread(changes, ' ms'),
    `a point for each: ${spread(points, ' ms')}`,
    atMost(1, changes, points),
  );
}

async function pages({ runs }: Bench, url: string, [small, large]: readonly [string, string]): Promise<void> {
  const [projector, query] = await Promise.all([startOn(url, 'projector'), startOn(url, 'query')]);
  const [projecting, http] = [new Http(projector.url), new Http(query.url)];
  while ((await projecting.metric('leyline_projection_lag_events')) > 0) await sleep(1000);
  for (const filter of ['place=p0', 'stigmatized=false&sort=-corruption', 'minCorruption=1000']) {
    const page = async (world: string) =>
      median(
        await repeat(50, () => milliseconds(() => http.json(`/v1/worlds/${world}/characters?${filter}`))),
      );
    await page('small');
    const times = await repeat(runs, async () => [await page('large'), await page('small')] as const);
    const [inLarge, inSmall] = [times.map(([time]) => time), times.map(([, time]) => time)];
    report(
      `A page of ${large} characters, \`${filter}\``,
      spread(inLarge, ' ms'),
      `of ${small}: ${spread(inSmall, ' ms')}`,
      atMost(1.5, inLarge, inSmall),
    );
  }
  await Promise.all([projecting.close(), http.close()]);
  await Promise.all([projector.stop(), query.stop()]);
}

export async function seasons(bench: Bench): Promise<void> {
  const residents = 100_000 / bench.shrink;
  const sizes = [(residents / 10).toLocaleString('en'), residents.toLocaleString('en')] as const;
  const url = await bench.postgres.createDatabase();
  await populate(url, residents);
  await pages(bench, url, sizes);
  const app = await startOn(url, 'command');
  const http = new Http(app.url);
  await advances(bench, url, http, sizes);
  await playDuringAdvance(bench, http, residents);
  await changeOfRank(bench, http, sizes[0]);
  await http.close();
  await app.stop();
}
