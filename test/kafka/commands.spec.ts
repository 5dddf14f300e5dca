import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { CommandMessage, DeadLetter, ReplyHeaders } from '@leyline/delivery';
import { ReplyMessage } from '@leyline/engine';
import { readConfig, startApp, type StartedApp } from '@leyline/platform';
import { ClientKafka } from '@nestjs/microservices';
import { Value } from '@sinclair/typebox/value';
import kafkajs from 'kafkajs';
import { firstValueFrom } from 'rxjs';
import { COMMAND } from '../../apps/command/app.js';
import { kafkaClient } from '../../libs/delivery/kafka/client.js';
import { PEASANT } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { Api, OPERATOR_KEY, type World } from '../api/api.fixture.js';
import { serve } from '../api/serve.fixture.js';
import { claimPort, eventually, startKafka, startPostgres, tempFolder } from '../services/index.js';
import type { Kafka, Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { BareClient, command, PATIENCE, type Heard, type Sent } from './bare-client.fixture.js';
import { selfSigned } from './certificates.fixture.js';

jest.setTimeout(240_000);

const RATE = 100;

const peasant = (id: string) => ({ ...PEASANT, id });
const corrupt = (character: string, points = 1) => ({ character, points, reason: 'A test' });
const statusOf = ({ headers }: Heard) => Number(headers['leyline-status']);
const correlated = (id: string, record: Omit<Sent, 'id'>): Sent => ({
  ...record,
  id,
  headers: { ...record.headers, kafka_correlationId: id },
});

describeWith(['postgres', 'kafka'], 'commands over Kafka', () => {
  let kafka: Kafka;
  let postgres: Postgres;
  let env: Record<string, string>;
  let strangerCertFile: string;
  let app: StartedApp | undefined;
  let api: Api;
  let bare: BareClient;

  // Leyline reaches the broker over TLS, with a certificate of its own and SASL. The test's clients use plain text.
  beforeAll(async () => {
    const { path } = tempFolder('certificates');
    const [broker, client, stranger] = await Promise.all(
      ['broker', 'client', 'stranger'].map((name) => selfSigned(path, name)),
    );
    strangerCertFile = stranger.certFile;
    const { port } = await claimPort();
    const properties = {
      'sasl.enabled.mechanisms': 'PLAIN',
      'listener.name.sasl_ssl.plain.sasl.jaas.config':
        'org.apache.kafka.common.security.plain.PlainLoginModule required user_leyline="open-sesame";',
      'listener.name.sasl_ssl.ssl.client.auth': 'required',
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.key': broker.key,
      'ssl.keystore.certificate.chain': broker.cert,
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.certificates': client.cert,
    };
    [kafka, postgres] = await Promise.all([
      startKafka({ listeners: { SASL_SSL: port }, properties }),
      startPostgres(),
    ]);
    env = {
      PORT: '0',
      LEYLINE_OPERATOR_KEY: OPERATOR_KEY,
      LEYLINE_LOG_LEVEL: 'silent',
      LEYLINE_RATE_LIMIT: String(RATE),
      LEYLINE_STALL_SECONDS: '2',
      DATABASE_URL: postgres.url,
      KAFKA_BROKERS: `127.0.0.1:${port}`,
      KAFKA_PARTITIONS: '2',
      KAFKA_TLS_CA_FILE: broker.certFile,
      KAFKA_TLS_CERT_FILE: client.certFile,
      KAFKA_TLS_KEY_FILE: client.keyFile,
      KAFKA_SASL_MECHANISM: 'plain',
      KAFKA_SASL_USERNAME: 'leyline',
      KAFKA_SASL_PASSWORD: 'open-sesame',
    };
    await startCommandApp();
    bare = new BareClient(kafka.brokers);
    await bare.connect();
  });

  afterAll(async () => {
    await app?.stop();
    await Promise.all([kafka?.stop(), postgres?.stop()]);
  });

  async function startCommandApp(): Promise<void> {
    app = await startApp(COMMAND, readConfig(env));
    api = new Api(app.url);
  }

  async function judgeOfNewWorld(): Promise<World> {
    const world = await api.createWorld();
    await world.send('CreateCharacter', peasant('ann'));
    return world.as('judge');
  }

  async function metric(name: string): Promise<number> {
    const { text } = await api.request('GET', '/metrics');
    return Number(new RegExp(`^${name} (.+)$`, 'm').exec(text)?.[1]);
  }

  async function deadLettersOf(key: string, count: number): Promise<Heard[]> {
    const found = () => bare.deadLetters.filter((letter) => letter.key === key);
    await eventually(() => found().length >= count, PATIENCE);
    return found();
  }

  describe('from bare kafkajs', () => {
    it('answers as HTTP does, in the declared shapes', async () => {
      const judge = await judgeOfNewWorld();
      const sent = command(judge, 'AdjustCorruption', corrupt('ann', 2));
      const [reply] = await bare.ask(sent);

      expect(reply).toMatchObject({ key: judge.id, headers: { 'leyline-status': '200' } });
      expect(reply.value.events[0]).toMatchObject({ stream: 'character/ann', actor: judge.tokenId });
      expect(Value.Check(CommandMessage, JSON.parse(String(sent.value)))).toBe(true);
      expect(Value.Check(ReplyMessage, reply.value)).toBe(true);
      expect(Value.Check(ReplyHeaders, reply.headers)).toBe(true);
    });

    it('counts a command once, whichever transport it came by first', async () => {
      const judge = await judgeOfNewWorld();
      const overHttp = (key: string) =>
        judge.send('AdjustCorruption', corrupt('ann'), { 'idempotency-key': key });
      const overKafka = async (key: string, points = 1) => {
        const record = command(judge, 'AdjustCorruption', corrupt('ann', points), { idempotencyKey: key });
        return (await bare.ask(correlated(record.id + points, record)))[0].value;
      };

      const first = await overHttp('one');
      expect(await overKafka('one')).toEqual(first);
      const second = await overKafka('two');
      expect(await overHttp('two')).toEqual(second);
      expect(second.events[0].position).toBe(first.position + 1);
      expect(await overKafka('two', 5)).toMatchObject({ status: 409, code: 'idempotency-key-reused' });
    });

    it('refuses with the problems of HTTP', async () => {
      const judge = await judgeOfNewWorld();
      const [player, spectator, revoked] = await Promise.all([
        judge.as('player', 'ann'),
        judge.as('spectator'),
        judge.as('judge'),
      ]);
      await judge.request('DELETE', `/tokens/${revoked.tokenId}`);
      const cases: [number, World, string, unknown][] = [
        [400, judge, 'AdjustCorruption', { character: 'ann', colour: 'red' }],
        [400, judge, 'AdjustCorruption', ['ann']],
        [400, judge, 'CreateCharacter', { ...PEASANT, name: 'a\0b' }],
        [401, revoked, 'PurifyStigma', { character: 'ann' }],
        [403, player, 'AdjustCorruption', corrupt('ann')],
        [403, player, 'PurifyStigma', { character: 'bo' }],
        [403, spectator, 'PurifyStigma', { character: 'ann' }],
        [403, judge.api.world((await api.createWorld()).id), 'PurifyStigma', { character: 'ann' }],
        [404, judge, 'AdjustCorruption', corrupt('nobody')],
        [404, judge, 'constructor', {}],
        [409, judge, 'CreateCharacter', peasant('ann')],
        [422, player, 'PurifyStigma', { character: 'ann' }],
      ];
      const replies = await bare.ask(...cases.map(([, world, name, body]) => command(world, name, body)));

      expect(replies.map(statusOf)).toEqual(cases.map(([status]) => status));
      for (const [index, [, world, name, body]] of cases.entries()) {
        expect(replies[index].value).toEqual((await world.attempt(name, body)).body);
      }
    });

    it('lets a Judge act as another token, with that token’s rights', async () => {
      const judge = await judgeOfNewWorld();
      const { tokenId: actAs } = await judge.as('player', 'ann');
      const replies = await bare.ask(
        command(judge, 'AdjustCorruption', corrupt('ann'), { actAs }),
        command(judge, 'AdjustCorruption', corrupt('ann'), { actAs: 'a\0b' }),
      );
      expect(replies.map(statusOf)).toEqual([403, 400]);
    });

    it('puts a reply in the partition asked for, or by its key if there is no such partition', async () => {
      const judge = await judgeOfNewWorld();
      const [zero, one, missing] = await bare.ask(
        ...['0', '1', '99'].map((kafka_replyPartition) => ({
          ...command(judge, 'AdjustCorruption', corrupt('ann')),
          headers: { kafka_replyPartition },
        })),
      );
      expect([zero.partition, one.partition, statusOf(missing)]).toEqual([0, 1, 200]);
    });

    it('reads a batch in a compression that kafkajs lacks', async () => {
      // The least that Zstandard allows (RFC 8878): one frame of one block, stored as it is.
      const compress = async ({ buffer }: { buffer: Buffer }) => {
        const head = Buffer.from('28b52ffda000000000000000', 'hex');
        head.writeUInt32LE(buffer.length, 5);
        head.writeUIntLE((buffer.length << 3) | 1, 9, 3);
        return Buffer.concat([head, buffer]);
      };
      kafkajs.CompressionCodecs[kafkajs.CompressionTypes.ZSTD] = () => ({ compress });
      const sent = command(await judgeOfNewWorld(), 'AdjustCorruption', corrupt('ann'));
      await bare.produce([sent], kafkajs.CompressionTypes.ZSTD);
      expect((await bare.awaitReplies([sent])).map(statusOf)).toEqual([200]);
    });
  });

  describe('from Nest’s ClientKafka', () => {
    it('resolves to the reply, throws the problem, and shares keys with HTTP', async () => {
      const judge = await judgeOfNewWorld();
      const client = new ClientKafka({
        client: { brokers: kafka.brokers, logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 10 } },
        consumer: { groupId: 'game', maxWaitTimeInMs: 200 },
        subscribe: { fromBeginning: true },
      });
      client.subscribeToResponseOf('leyline.commands');
      const send = (body: object, idempotencyKey: string) => {
        const value = { command: 'AdjustCorruption', body, token: judge.api.secret, idempotencyKey };
        return firstValueFrom(client.send('leyline.commands', { key: judge.id, value }));
      };
      try {
        await client.connect();
        const reply = await send(corrupt('ann'), 'nest');
        expect(reply).toEqual(
          await judge.send('AdjustCorruption', corrupt('ann'), { 'idempotency-key': 'nest' }),
        );
        await expect(send(corrupt('nobody'), 'other')).rejects.toMatchObject({
          status: 404,
          code: 'not-found',
        });
      } finally {
        await client.close();
      }
    });
  });

  describe('a batch', () => {
    it.each([
      ['one token', [0]],
      ['tokens in turn', [0, 1, 2]],
    ])('from %s is decided in order, in one commit', async (_, turns) => {
      const judge = await judgeOfNewWorld();
      const judges = [judge, await judge.as('judge'), await judge.as('judge')];
      const before = await metric('leyline_batch_size_count');
      const replies = await bare.ask(
        ...Array.from({ length: 60 }, (_, n) =>
          command(judges[turns[n % turns.length]], 'CreateCharacter', peasant(`p${n}`)),
        ),
      );
      const positions = replies.map(({ value }) => value.position);
      expect(positions).toEqual(positions.toSorted((a, b) => a - b));
      expect((await metric('leyline_batch_size_count')) - before).toBe(1);
    });

    it('keeps its order where the writer would serve the tokens in turn', async () => {
      const judge = await judgeOfNewWorld();
      const other = await judge.as('judge');
      const replies = await bare.ask(
        ...['a', 'b', 'c'].flatMap((id) => [
          command(judge, 'CreateCharacter', peasant(`${id}1`)),
          command(judge, 'CreateCharacter', peasant(`${id}2`)),
          command(other, 'AdjustCorruption', corrupt(`${id}2`)),
        ]),
        command(judge, 'AdvanceTime', { by: 60 }),
        command(other, 'AdjustCorruption', corrupt('ann')),
      );
      expect(replies.map(statusOf)).toEqual(Array(11).fill(200));
      expect(replies.at(-1)?.value.time).toBe(60);
    });

    it('works off a Judge’s backlog past the rate, in order, and refuses a player’s flood', async () => {
      const judge = await judgeOfNewWorld();
      const player = await judge.as('player', 'ann');
      const flood = await bare.ask(
        ...Array.from({ length: RATE + 20 }, () => command(player, 'PurifyStigma', { character: 'ann' })),
      );
      expect(flood.map(statusOf)).toEqual([...Array(RATE).fill(422), ...Array(20).fill(429)]);

      const backlog = await bare.ask(
        ...Array.from({ length: 3 * RATE }, (_, n) => command(judge, 'CreateCharacter', peasant(`p${n}`))),
      );
      const first = backlog[0].value.position;
      expect(backlog.map(({ value }) => value.position)).toEqual(backlog.map((_, n) => first + n));
    });
  });

  describe('dead letters', () => {
    it('take what cannot be read, with the reason and no credential, and hold nothing up', async () => {
      const judge = await judgeOfNewWorld();
      const token = judge.api.secret!;
      const key = judge.id;
      const good = command(judge, 'AdjustCorruption', corrupt('ann'));
      const broken = correlated('broken', {
        key,
        value: `{"command": "PurifyStigma", "token": "${token}", "body": {`,
        headers: { authorization: `Bearer ${token}`, 'x-api-key': 'of-another-system', [token]: '1' },
      });
      const records: [object, RegExp][] = [
        [broken, /not valid JSON/],
        [{ key, value: null }, /no value/],
        [{ key, value: 'null' }, /must be a JSON object/],
        [{ key, value: `as ${OPERATOR_KEY} or ${token}` }, /not valid JSON/],
        [{ key, value: Buffer.concat([Buffer.from([0xff]), Buffer.from(token)]) }, /not valid UTF-8/],
        [command(judge, 'Levitate'), /no command "Levitate"/],
        [command(judge, token), /no command/],
        [command(judge, 'PurifyStigma', {}, { idempotencyKey: undefined }), /idempotencyKey is required/],
        [command(judge, 'PurifyStigma', {}, { token: undefined }), /Send a token/],
        [command(judge, 'PurifyStigma', {}, { [token]: true }), /not a known field/],
        [command(api.world(key), 'AdjustCorruption', corrupt('ann')), /operator key is not taken/],
        [
          {
            ...command(judge, 'AdjustCorruption', corrupt('ann')),
            headers: { kafka_replyTopic: 'leyline.events' },
          },
          /kafka_replyTopic must be/,
        ],
      ];
      const { position } = await judge.send('AdjustCorruption', corrupt('ann'));
      await bare.produce([...records.map(([record]) => record as Sent), good]);

      const [refusal, accepted] = await bare.awaitReplies([broken, good]);
      expect(refusal.value).toMatchObject({ status: 400, code: 'invalid-request' });
      expect(accepted.value.events[0].position).toBe(position + 1);
      const letters = await deadLettersOf(key, records.length);
      expect(letters.map(({ value }) => value.reason.detail)).toEqual(
        records.map(([, reason]) => expect.stringMatching(reason)),
      );
      expect(letters[0].value).toMatchObject({
        value: '{"command": "PurifyStigma", "token": "[redacted]", "body": {',
        headers: { kafka_correlationId: 'broken', authorization: '[withheld]' },
      });
      for (const letter of letters) {
        expect(Value.Check(DeadLetter, letter.value)).toBe(true);
        for (const secret of [token.slice(4), OPERATOR_KEY, 'of-another-system'])
          expect(JSON.stringify(letter)).not.toContain(secret);
      }
    });

    it('take a record whose key is no world’s id, and redact the key', async () => {
      const judge = await judgeOfNewWorld();
      const record = { ...command(judge, 'PurifyStigma', { character: 'ann' }), key: `${judge.api.secret}A` };
      await bare.produce([record]);
      const [letter] = await deadLettersOf('[redacted]', 1);
      expect(letter.value.reason.errors).toMatchObject([{ path: 'key' }]);
    });

    it('take a record that unpacks to more than 1 MiB', async () => {
      const judge = await judgeOfNewWorld();
      // The broker, which stores the topic unpacked, has the same limit and a few bytes more.
      const commands = { type: kafkajs.ConfigResourceTypes.TOPIC, name: 'leyline.commands' };
      const configEntries = [{ name: 'compression.type', value: 'producer' }];
      await bare.admin.alterConfigs({ validateOnly: false, resources: [{ ...commands, configEntries }] });
      const huge = command(judge, 'CreateCharacter', { name: 'a'.repeat(2 ** 21) });
      await eventually(() => bare.produce([huge], kafkajs.CompressionTypes.GZIP), PATIENCE);
      const [{ value }] = await deadLettersOf(judge.id, 1);
      expect(value).toMatchObject({ reason: { status: 413 }, bytes: String(huge.value).length });
    });
  });

  describe('the broker’s guard', () => {
    it.each([
      ['a wrong password', () => ({ KAFKA_SASL_PASSWORD: 'open-barley' }), /Invalid username or password/],
      ['a broker of another authority', () => ({ KAFKA_TLS_CA_FILE: strangerCertFile }), /self.signed/],
      ['no certificate', () => ({ KAFKA_TLS_CERT_FILE: '', KAFKA_TLS_KEY_FILE: '' }), /Connection|Closed/],
    ])('lets no connection be made with %s', async (_, change, reason) => {
      const admin = kafkaClient(readConfig({ ...env, ...change() }))!.admin();
      await expect(admin.connect()).rejects.toThrow(reason);
      await admin.disconnect();
    });
  });

  describe('outages', () => {
    it('loses no command while the database is down', async () => {
      const judge = await judgeOfNewWorld();
      await postgres.crash();
      const sent = [
        command(judge, 'CreateCharacter', peasant('bo')),
        command(judge, 'AdjustCorruption', corrupt('bo')),
      ];
      const unreadable = correlated('before-the-outage', { key: judge.id, value: '{' });
      await bare.produce([unreadable, ...sent]);
      // Its reply shows that the batch has been tried.
      await bare.awaitReplies([unreadable]);
      expect(sent.map(({ id }) => bare.replyTo(id))).toEqual([undefined, undefined]);

      await postgres.restart();
      expect((await bare.awaitReplies(sent)).map(statusOf)).toEqual([200, 200]);
    });

    it('leaves what it holds to the next process when it stops: standalone takes commands too', async () => {
      const judge = await judgeOfNewWorld();
      await postgres.crash();
      const unreadable = correlated('before-the-stop', { key: judge.id, value: '{' });
      const sent = command(judge, 'CreateCharacter', peasant('bo'));
      await bare.produce([unreadable, sent]);
      await bare.awaitReplies([unreadable]);
      await app?.stop();
      app = undefined;

      await postgres.restart();
      const standalone = await serve(env);
      try {
        expect((await bare.awaitReplies([sent])).map(statusOf)).toEqual([200]);
        expect(await deadLettersOf(judge.id, 1)).toHaveLength(1);
      } finally {
        await standalone.stop();
      }
    });

    it('starts, stays ready and takes commands over HTTP while the broker is down', async () => {
      await bare.disconnect();
      await kafka.crash();
      await startCommandApp();
      await eventually(async () => (await metric('leyline_commands_consumer_silence_seconds')) > 3);

      expect((await api.request('GET', '/health/ready')).status).toBe(200);
      const judge = await judgeOfNewWorld();
      expect((await judge.attempt('AdjustCorruption', corrupt('ann'))).status).toBe(200);
    });
  });
});
