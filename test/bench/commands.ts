import { Engine, type Bench, type Send } from './bench.js';
import { Emmett } from './emmett.js';
import { atLeast, atMost, repeat, report, spread } from './figures.js';
import { after, createCharacters, drive, inTurn, type Throughput } from './workload.js';

const SHAPES = [
  { title: '1,000 characters in one world', worlds: 1, characters: 1000, lead: 20 },
  { title: 'one character', worlds: 1, characters: 1, lead: 1 },
  { title: '1,000 characters in 100 worlds', worlds: 100, characters: 10, lead: 10 },
];
type Shape = (typeof SHAPES)[number];

async function run(
  { worlds, characters }: Shape,
  seconds: number,
  open: (world: number) => Promise<Send>,
): Promise<Throughput> {
  const senders = await repeat(worlds, open);
  for (const send of senders) await createCharacters(send, characters, 10);
  const next = inTurn(worlds * characters, (_, number) => (name, body) => {
    const send = senders[Math.floor(number / characters)];
    return send
      ? send(name, { ...body, character: `c${number % characters}` })
      : Promise.resolve('no such world');
  });
  return drive(next, after(seconds));
}

/** Each run has new worlds, and the two take turns, after a long run of each that lets V8 compile them. */
export async function commands({ postgres, runs, seconds }: Bench): Promise<void> {
  const engine = await Engine.on(await postgres.createDatabase());
  const emmett = await new Emmett(
    await postgres.createDatabase(),
    (await engine.createWorld('rules')).setup,
  ).migrate();
  let worlds = 0;
  const both = async (shape: Shape, length: number) => ({
    ours: await run(shape, length, async () => engine.sender(await engine.createWorld(`w${worlds++}`))),
    theirs: await run(shape, length, () => Promise.resolve(emmett.sender(`w${worlds++}`))),
  });
  for (const [index, shape] of SHAPES.entries()) {
    if (index === 0) await both(shape, 2 * seconds);
    const results = await repeat(runs, () => both(shape, seconds));
    const of = (side: 'ours' | 'theirs', figure: keyof Throughput) =>
      results.map((each) => each[side][figure]);
    const [ours, theirs] = [of('ours', 'perSecond'), of('theirs', 'perSecond')];
    report(
      `Commands through the engine, ${shape.title}`,
      spread(ours, '/s'),
      `Emmett: ${spread(theirs, '/s')}`,
      atLeast(shape.lead, ours, theirs),
    );
    const [ourTail, theirTail] = [of('ours', 'p99'), of('theirs', 'p99')];
    report(
      '… their p99',
      spread(ourTail, ' ms'),
      `Emmett: ${spread(theirTail, ' ms')}`,
      atMost(1, ourTail, theirTail),
    );
  }
  await Promise.all([engine.stop(), emmett.close()]);
}
