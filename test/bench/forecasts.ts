import { range } from '@leyline/kernel';
import { Engine, startOn, type Bench, type Send } from './bench.js';
import { atMost, median, milliseconds, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import { CEREMONIALIST, must, settle } from './workload.js';

const FIVE_YEARS = { years: 5 };
const SIX = range(1, 6).map((number) => `resident-${number}`);
/** An advance is so short that one run of it is the median of several, each in a world of its own. */
const ADVANCES_A_RUN = 7;

async function settleSix(send: Send, wisdom: number): Promise<void> {
  const power = { source: 'chaos', rank: 'major' };
  await must(send, 'CreatePlace', { id: 'barrow', name: 'Barrow', area: 2500, power });
  for (const id of SIX) {
    await must(send, 'CreateCharacter', { ...CEREMONIALIST, id, name: id, abilities: { wis: wisdom } });
    await must(send, 'Reside', { character: id, place: 'barrow' });
  }
}

export async function forecasts({ postgres, runs, shrink }: Bench): Promise<void> {
  const others = 10_000 / shrink;
  const url = await postgres.createDatabase();
  const engine = await Engine.on(url);
  const apps = await Promise.all([startOn(url, 'command'), startOn(url, 'chronicle')]);
  const [command, chronicle] = [new Http(apps[0].url), new Http(apps[1].url)];
  let worlds = 0;

  async function worldOfSix(wisdom: number, around = 0): Promise<string> {
    const id = `world-${++worlds}`;
    const send = engine.sender(await engine.createWorld(id));
    await settle(send, around, Math.ceil(around / 100));
    await settleSix(send, wisdom);
    return id;
  }

  async function advance(wisdom: number): Promise<number> {
    const times = await repeat(ADVANCES_A_RUN, async () => {
      const world = await worldOfSix(wisdom);
      await command.advance(world, 1);
      return milliseconds(() => command.advance(world, FIVE_YEARS));
    });
    return median(times);
  }

  const watch = SIX.map((id) => `characters/${id}/corruption`);
  const forecast = (world: string) =>
    milliseconds(() =>
      chronicle.outlast(world, 'forecasts', { by: FIVE_YEARS, steps: 5, runs: 1000, watch }),
    );

  for (const [work, wisdom, around] of [
    ['A forecast: 1,000 runs of five years for six residents', 18, 0],
    [`… among ${others.toLocaleString('en')} others`, 18, others],
    ['… of Wisdom 10, of whom many go mad', 10, 0],
  ] as const) {
    const world = await worldOfSix(wisdom, around);
    const [, ...pairs] = await repeat(
      runs + 1,
      async () => [await forecast(world), await advance(wisdom)] as const,
    );
    const [ours, real] = [pairs.map(([time]) => time), pairs.map(([, time]) => time)];
    report(
      work,
      spread(ours, ' ms'),
      `one advance of the six: ${spread(real, ' ms')}`,
      atMost(100, ours, real),
    );
  }
  await Promise.all([command.close(), chronicle.close()]);
  await Promise.all([engine, ...apps].map((each) => each.stop()));
}
