import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { Leyline, playDemo, type World } from '@leyline/client';
import kafkajs from 'kafkajs';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { Cli } from '../cli/leyline.fixture.js';
import {
  claimPort,
  eventually,
  startApp,
  startKafka,
  tempFolder,
  type App,
  type Kafka,
} from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { inRepository } from '../services/repository.js';
import { messagesFitting } from './asyncapi.fixture.js';

jest.setTimeout(240_000);
const PATIENCE = { timeoutMs: 120_000 };

const example = (name: string, env: Record<string, string>, folder = tempFolder('example').path) =>
  new Cli(folder, env, [process.execPath, inRepository('docs/examples', name)]).start();

describeWith(['kafka'], 'the integrators’ examples', () => {
  let broker: Kafka;
  let brokers: string[];
  let app: App;
  let leyline: Leyline;
  let barrows: World;
  let producer: kafkajs.Producer;
  let consumer: kafkajs.Consumer;
  const records: { topic: string; key: string; value: string }[] = [];

  const valuesOn = (topic: string) =>
    records.filter((each) => each.topic === topic).map(({ value }) => JSON.parse(value));
  const published = async (world: World) => {
    const id = `${world.id}/${(await world.describe()).position}`;
    await eventually(() => valuesOn('leyline.events').some((event) => event.id === id), PATIENCE);
  };
  const ceremoniesIn = (world: World) => world.history.events({ type: 'CeremonyPerformed' }).all();

  beforeAll(async () => {
    broker = await startKafka();
    ({ brokers } = broker);
    app = await startApp('standalone', {
      LEYLINE_OPERATOR_KEY: OPERATOR_KEY,
      KAFKA_BROKERS: brokers.join(),
      KAFKA_PARTITIONS: '1',
    });
    leyline = new Leyline({ url: app.url, token: OPERATOR_KEY });
    barrows = await playDemo(leyline, { id: 'barrows' });

    const kafka = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 10 } });
    producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
    consumer = kafka.consumer({ groupId: 'witness', maxWaitTimeInMs: 100 });
    await Promise.all([producer.connect(), consumer.connect()]);
    const topics = ['leyline.events', 'leyline.commands.reply', 'leyline.dead-letters'];
    await eventually(() => consumer.subscribe({ topics, fromBeginning: true }), PATIENCE);
    await consumer.run({
      eachMessage: async ({ topic, message: { key, value } }) =>
        void records.push({ topic, key: String(key), value: String(value) }),
    });
  });

  afterAll(async () => void (await Promise.all([producer?.disconnect(), consumer?.disconnect()])));

  it('the game server performs a ceremony once, passes on a refusal, and announces', async () => {
    const { token } = await barrows.tokens.issue({
      role: 'player',
      name: 'Game server',
      characters: ['odile'],
    });
    const { port } = await claimPort();
    const game = example('game-server.js', {
      LEYLINE_URL: app.url,
      LEYLINE_TOKEN: token,
      GAME_PORT: String(port),
    });
    await eventually(() => expect(game.printed).toEqual({ out: `The game is on port ${port}.\n`, err: '' }));
    const post = async (body: object | string) => {
      const response = await fetch(`http://127.0.0.1:${port}`, {
        method: 'POST',
        body: JSON.stringify(body),
      });
      return { status: response.status, ...(await response.json()) };
    };

    const before = await ceremoniesIn(barrows);
    const action = { action: '1', character: 'odile', spell: 'cure disease' };
    const answers = [await post(action), await post(action)];
    const [performed, ...others] = (await ceremoniesIn(barrows)).slice(before.length);
    const { stigma, corruption } = await barrows.history.get('characters', 'odile');
    expect(others).toEqual([]);
    expect(answers).toEqual(
      Array(2).fill({ status: 200, outcome: performed.data.outcome, stigma, corruption }),
    );
    await eventually(() => expect(game.printed.out).toMatch(/^Mother Odile .* Cure Disease/m));

    expect(await post({ ...action, action: '2', spell: 'slumber' })).toMatchObject({
      code: 'not-in-repertoire',
    });
    expect(await post({ ...action, character: 'maren' })).toMatchObject({ code: 'forbidden' });
    expect(await post('nonsense')).toMatchObject({ status: 400 });
    game.child.kill();
  });

  it('the consumer cries each ceremony once, through repeats, a retcon, a fork and a restart', async () => {
    const folder = tempFolder('crier').path;
    const crier = (group: string) =>
      example('kafka-consumer.js', { KAFKA_BROKERS: brokers.join(), CRIER_GROUP: group }, folder);
    const cries = (out: string) => out.split('\n').filter((line) => line.startsWith('Hear ye!'));
    const lucky = { character: 'odile', spell: 'cure disease', rolls: { ceremony: [20] } };

    const { commandId: before, stream: corrected } = (await ceremoniesIn(barrows)).at(-1)!;
    const body = { character: corrected.split('/')[1], points: 1, reason: 'A sin' };
    await barrows.send('Retcon', {
      changes: [{ before, command: 'AdjustCorruption', body }],
      reason: 'Forgotten',
    });
    await published(barrows);
    const repeats = records.map(({ key, value }) => ({ key, value }));
    await producer.send({ topic: 'leyline.events', messages: repeats });
    const fork = leyline.world((await barrows.fork({ id: 'what-if' })).id);
    await fork.send('PerformCeremony', lucky);

    const first = crier('first');
    const news = 'Hear ye! what-if/character/odile, ceremony 1: cure-disease, success.';
    await eventually(() => expect(first.printed.out).toContain(news), PATIENCE);
    first.child.kill('SIGTERM');
    const { code, out } = await first.ended;
    const ceremonies = await ceremoniesIn(barrows);
    expect(ceremonies.some(({ data }) => data.retold)).toBe(true);
    const whose = ceremonies.flatMap(({ stream, data }) =>
      data.retold ? [] : expect.stringContaining(`! barrows/${stream},`),
    );
    expect(whose.length).toBeGreaterThan(10);
    expect([code, cries(out)]).toEqual([0, [...whose, news]]);

    // A new group has no offsets, so it is given the whole topic again.
    const second = crier('second');
    await fork.send('PerformCeremony', lucky);
    await eventually(() => expect(cries(second.printed.out)).toEqual([news.replace('1', '2')]), PATIENCE);
    expect(JSON.parse(readFileSync(join(folder, 'crier.json'), 'utf8')).positions).toContainEqual([
      'what-if',
      fork.position,
    ]);

    // The ceremony that the retcon told again counts once.
    const { length } = ceremonies.filter(({ stream, data }) => stream === corrected && !data.retold);
    const { tallies } = JSON.parse(readFileSync(join(folder, 'crier.json'), 'utf8'));
    expect(new Map<string, any>(tallies).get(`barrows/${corrected}`).at(-1).count).toBe(length);

    expect(new Map(tallies).has('what-if/character/odile')).toBe(true);
    await fork.send('EraseCharacter', { character: 'odile', reason: 'Left' });
    const remembered = () => new Map(JSON.parse(readFileSync(join(folder, 'crier.json'), 'utf8')).tallies);
    await eventually(() => expect(remembered().has('what-if/character/odile')).toBe(false), PATIENCE);

    // After a restore a position comes again, with another event.
    const { key, value } = repeats.find((each) => String(each.value).includes('leyline.CeremonyPerformed'));
    const restored = JSON.stringify({ ...JSON.parse(String(value)), epoch: '1' });
    await producer.send({ topic: 'leyline.events', messages: [{ key, value: restored }] });
    await eventually(() => expect(cries(second.printed.out)).toHaveLength(2), PATIENCE);
    second.child.kill('SIGTERM');
  });

  it('a world that is deleted while the broker is down is forgotten by the consumer, before a later one of its id', async () => {
    const folder = tempFolder('crier').path;
    const lucky = { character: 'odile', spell: 'cure disease', rolls: { ceremony: [20] } };
    const begin = async () => {
      const world = leyline.world((await barrows.fork({ id: 'phoenix' })).id);
      await world.send('PerformCeremony', lucky);
      return world;
    };
    const old = await begin();
    await old.send('PerformCeremony', lucky);
    await published(old);
    const { position } = await old.describe();

    await broker.crash();
    await old.delete();
    const later = await begin();
    await broker.restart();

    const crier = example(
      'kafka-consumer.js',
      { KAFKA_BROKERS: brokers.join(), CRIER_GROUP: 'third' },
      folder,
    );
    const counts = () =>
      [...crier.printed.out.matchAll(/phoenix\S+, ceremony (\d)/g)].map(([, count]) => count);
    await eventually(() => expect(counts()).toEqual(['1', '2', '1']), PATIENCE);
    crier.child.kill('SIGTERM');
    const told = () => valuesOn('leyline.events').filter(({ type }) => type === 'leyline.WorldDeleted');
    await eventually(() => expect(told()[0]).toMatchObject({ id: `phoenix/${position + 1}` }), PATIENCE);
    expect(await later.get('characters', 'odile')).toEqual(await later.history.get('characters', 'odile'));
    expect(await later.history.verify()).toMatchObject({ ok: true });
  });

  it('each real record fits exactly one message of the AsyncAPI document, which needs no token', async () => {
    const { token } = await barrows.tokens.issue({ role: 'judge', name: 'Bot' });
    const command = { command: 'AdvanceTime', body: { by: { days: 1 } }, token, idempotencyKey: 'a' };
    const values = [command, { ...command, body: { to: 0 }, idempotencyKey: 'b' }, 'unreadable'];
    await producer.send({
      topic: 'leyline.commands',
      messages: values.map((value) => ({ key: 'barrows', value: JSON.stringify(value) })),
    });
    const answered = () => [
      valuesOn('leyline.commands.reply').length,
      valuesOn('leyline.dead-letters').length,
    ];
    await eventually(() => expect(answered()).toEqual([2, 1]), PATIENCE);
    await published(barrows);

    const document = await (await fetch(`${app.url}/asyncapi.json`)).json();
    const fitted = (channel: string) =>
      valuesOn(document.channels[channel].address).map(messagesFitting(document, channel));
    expect(fitted('eldritch.events')).toEqual(valuesOn('leyline.events').map(({ type }) => [type]));
    expect(fitted('replies')).toEqual([['Reply'], ['Reply']]);
    expect(fitted('deadLetters')).toEqual([['DeadLetter']]);
  });
});
