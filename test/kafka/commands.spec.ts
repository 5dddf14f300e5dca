import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { CommandMessage, DeadLetter, RelayModule, ReplyHeaders } from '@leyline/delivery';
import { ReplyMessage } from '@leyline/engine';
import { readConfig, startApp } from '@leyline/platform';
import { ClientKafka } from '@nestjs/microservices';
import { Value } from '@sinclair/typebox/value';
import kafkajs from 'kafkajs';
import { firstValueFrom } from 'rxjs';
import { kafkaClient } from '../../libs/delivery/kafka/client.js';
import { ensureTopics, lossesOf } from '../../libs/delivery/kafka/topics.js';
import { PEASANT } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { OPERATOR_KEY, type World } from '../api/api.fixture.js';
import { serve } from '../api/serve.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { answeredOnce } from './answered-once.fixture.js';
import { command, PATIENCE, statusOf, type Sent } from './bare-client.fixture.js';
import { otherProducers } from './other-producers.fixture.js';
import { kcat } from './producers.fixture.js';
import { corrupt, peasant, RATE, Rig } from './rig.fixture.js';

jest.setTimeout(240_000);

const DAY_MS = 86_400_000;

const correlated = (id: string, record: Omit<Sent, 'id'>): Sent => ({
  ...record,
  id,
  headers: { ...record.headers, kafka_correlationId: id },
});

describeWith(['postgres', 'kafka'], 'commands over Kafka', () => {
  const rig = new Rig();
  beforeAll(() => rig.start());
  afterAll(() => rig.stop());

  describe('the topics that Leyline creates', () => {
    it('keep events for ever, and commands in one partition', async () => {
      await ensureTopics(rig.bare.admin, ['leyline.events'], readConfig(rig.env));
      const topics = ['leyline.events', 'leyline.commands', 'leyline.commands.reply', 'leyline.dead-letters'];
      const settings = await eventually(() => Promise.all(topics.map((topic) => rig.settingsOf(topic))));
      expect(settings.map((each) => Number(each['retention.ms']))).toEqual([
        -1,
        7 * DAY_MS,
        7 * DAY_MS,
        30 * DAY_MS,
      ]);
      expect(await rig.bare.admin.fetchTopicOffsets('leyline.commands')).toHaveLength(1);
      expect(await lossesOf(rig.bare.admin, 'leyline.events')).toEqual([]);
    });

    it('are what one that exists is compared with', async () => {
      await rig.configure('leyline.events', { 'retention.ms': String(DAY_MS) });
      expect(await lossesOf(rig.bare.admin, 'leyline.events')).toEqual([
        'leyline.events drops records, as it has retention.ms=86400000. To keep them, set it to -1.',
      ]);
    });
  });

  it('projects from the log the events that have left their topic', async () => {
    const judge = await rig.judgeOfNewWorld();
    const ends = () => rig.bare.admin.fetchTopicOffsets('leyline.events');
    const relay = await startApp({ name: 'relay', modules: [RelayModule] }, readConfig(rig.env));
    const { position } = await judge.send('AdjustCorruption', corrupt('ann'));
    await eventually(
      async () => (await ends()).some(({ high }) => Number(high) === position),
      PATIENCE,
    ).finally(() => relay.stop());
    await rig.bare.admin.deleteTopicRecords({ topic: 'leyline.events', partitions: await ends() });

    const last = await judge.send('CreateCharacter', peasant('bo'));
    const standalone = await serve(rig.env);
    try {
      const world = standalone.api.world(judge.id);
      const { items } = await eventually(
        () => world.get(`/characters?minPosition=${last.position}`),
        PATIENCE,
      );
      expect(items.map(({ id }) => id)).toEqual(['ann', 'bo']);
    } finally {
      await standalone.stop();
    }
  });

  describe('from bare kafkajs', () => {
    it('answers as HTTP does, in the declared shapes', async () => {
      const judge = await rig.judgeOfNewWorld();
      const sent = command(judge, 'AdjustCorruption', corrupt('ann', 2));
      const [reply] = await rig.bare.ask(sent);

      expect(reply).toMatchObject({ key: judge.id, headers: { 'leyline-status': '200' } });
      expect(reply.value.events[0]).toMatchObject({ stream: 'character/ann', actor: judge.tokenId });
      expect(Value.Check(CommandMessage, JSON.parse(String(sent.value)))).toBe(true);
      expect(Value.Check(ReplyMessage, reply.value)).toBe(true);
      expect(Value.Check(ReplyHeaders, reply.headers)).toBe(true);
    });

    it('counts a command once, whichever transport it came by first', async () => {
      const judge = await rig.judgeOfNewWorld();
      const overHttp = (key: string) =>
        judge.send('AdjustCorruption', corrupt('ann'), { 'idempotency-key': key });
      const overKafka = async (key: string, points = 1) => {
        const record = command(judge, 'AdjustCorruption', corrupt('ann', points), { idempotencyKey: key });
        return (await rig.bare.ask(correlated(record.id + points, record)))[0].value;
      };

      const first = await overHttp('one');
      expect(await overKafka('one')).toEqual(first);
      const second = await overKafka('two');
      expect(await overHttp('two')).toEqual(second);
      expect(second.events[0].position).toBe(first.position + 1);
      expect(await overKafka('two', 5)).toMatchObject({ status: 409, code: 'idempotency-key-reused' });
    });

    it('refuses with the problems of HTTP', async () => {
      const judge = await rig.judgeOfNewWorld();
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
        [403, judge.api.world((await rig.api.createWorld()).id), 'PurifyStigma', { character: 'ann' }],
        [404, judge, 'AdjustCorruption', corrupt('nobody')],
        [404, judge, 'constructor', {}],
        [409, judge, 'CreateCharacter', peasant('ann')],
        [422, player, 'PurifyStigma', { character: 'ann' }],
        [422, judge, 'LearnSpell', { character: 'ann', spell: 'bless' }],
      ];
      const replies = await rig.bare.ask(...cases.map(([, world, name, body]) => command(world, name, body)));

      expect(replies.map(statusOf)).toEqual(cases.map(([status]) => status));
      for (const [index, [, world, name, body]] of cases.entries()) {
        expect(replies[index].value).toEqual((await world.attempt(name, body)).body);
      }
      expect(replies.at(-1)?.value.acts).toMatchObject([
        { command: 'UpdateCharacter', body: { character: 'ann' } },
      ]);
    });

    it('lets a Judge act as another token, with that token’s rights', async () => {
      const judge = await rig.judgeOfNewWorld();
      const { tokenId: actAs } = await judge.as('player', 'ann');
      const replies = await rig.bare.ask(
        command(judge, 'AdjustCorruption', corrupt('ann'), { actAs }),
        command(judge, 'AdjustCorruption', corrupt('ann'), { actAs: 'a\0b' }),
      );
      expect(replies.map(statusOf)).toEqual([403, 400]);
    });

    it('puts a reply in the partition asked for, or by its key if there is no such partition', async () => {
      const judge = await rig.judgeOfNewWorld();
      const [zero, one, missing] = await rig.bare.ask(
        ...['0', '1', '99'].map((kafka_replyPartition) => ({
          ...command(judge, 'AdjustCorruption', corrupt('ann')),
          headers: { kafka_replyPartition },
        })),
      );
      expect([zero.partition, one.partition, statusOf(missing)]).toEqual([0, 1, 200]);
    });
  });

  describeWith(['kcat'], 'from other producers', () => otherProducers(rig));

  describe('from Nest’s ClientKafka', () => {
    it('resolves to the reply, throws the problem, and shares keys with HTTP', async () => {
      const judge = await rig.judgeOfNewWorld();
      const client = new ClientKafka({
        client: { brokers: rig.kafka.brokers, logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 10 } },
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
    ])('from %s is decided in order, in a commit for each half', async (_, turns) => {
      const judge = await rig.judgeOfNewWorld();
      const judges = [judge, await judge.as('judge'), await judge.as('judge')];
      const before = await rig.metric('leyline_batch_size_count');
      const replies = await rig.bare.ask(
        ...Array.from({ length: 60 }, (_, n) =>
          command(judges[turns[n % turns.length]], 'CreateCharacter', peasant(`p${n}`)),
        ),
      );
      const positions = replies.map(({ value }) => value.position);
      expect(positions).toEqual(positions.toSorted((a, b) => a - b));
      expect((await rig.metric('leyline_batch_size_count')) - before).toBeLessThanOrEqual(2);
    });

    it('keeps its order where the writer would serve the tokens in turn', async () => {
      const judge = await rig.judgeOfNewWorld();
      const other = await judge.as('judge');
      const replies = await rig.bare.ask(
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

    it('has a retcon correct what came before it, and not what follows', async () => {
      const judge = await rig.judgeOfNewWorld();
      const other = await judge.as('judge');
      const { commandId } = await judge.send('CreateCharacter', peasant('bo'));
      const changes = [{ commandId, body: peasant('cy') }];
      const replies = await rig.bare.ask(
        command(other, 'AdjustCorruption', corrupt('bo')),
        command(judge, 'Retcon', { changes, reason: 'Misnamed', dropRefused: true }),
        command(other, 'AdjustCorruption', corrupt('cy')),
        command(judge, 'AdjustCorruption', corrupt('bo')),
      );
      const [before, retcon] = replies.map(({ value }) => value);
      expect(replies.map(statusOf)).toEqual([200, 200, 200, 404]);
      expect(retcon.result.refused).toMatchObject([{ commandId: before.commandId, code: 'not-found' }]);
      expect(Value.Check(ReplyMessage, retcon)).toBe(true);
    });

    it('takes a Judge’s commands past the rate, in order, and refuses a player’s flood', async () => {
      const judge = await rig.judgeOfNewWorld();
      const player = await judge.as('player', 'ann');
      const flood = await rig.bare.ask(
        ...Array.from({ length: RATE + 20 }, () => command(player, 'PurifyStigma', { character: 'ann' })),
      );
      expect(flood.map(statusOf)).toEqual([...Array(RATE).fill(422), ...Array(20).fill(429)]);

      const backlog = await rig.bare.ask(
        ...Array.from({ length: 3 * RATE }, (_, n) => command(judge, 'CreateCharacter', peasant(`p${n}`))),
      );
      const first = backlog[0].value.position;
      expect(backlog.map(({ value }) => value.position)).toEqual(backlog.map((_, n) => first + n));
    });

    it('does not take a player’s backlog for a flood', async () => {
      const player = await (await rig.judgeOfNewWorld()).as('player', 'ann');
      const sent = Array.from({ length: 2 * RATE }, () =>
        command(player, 'PurifyStigma', { character: 'ann' }),
      );
      await rig.whileStopped(async () => {
        await rig.bare.produce(sent.slice(0, RATE));
        const second = Math.floor(Date.now() / 1000);
        await eventually(() => Math.floor(Date.now() / 1000) > second);
        await rig.bare.produce(sent.slice(RATE));
      });
      expect(new Set((await rig.bare.awaitReplies(sent)).map(statusOf))).toEqual(new Set([422]));
    });
  });

  describe('dead letters', () => {
    it('take what cannot be read, with the reason and no credential, and hold nothing up', async () => {
      const judge = await rig.judgeOfNewWorld();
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
        [command(rig.api.world(key), 'AdjustCorruption', corrupt('ann')), /operator key is not taken/],
        [
          {
            ...command(judge, 'AdjustCorruption', corrupt('ann')),
            headers: { kafka_replyTopic: 'leyline.events' },
          },
          /kafka_replyTopic must be/,
        ],
      ];
      const { position } = await judge.send('AdjustCorruption', corrupt('ann'));
      await rig.bare.produce([...records.map(([record]) => record as Sent), good]);

      const [refusal, accepted] = await rig.bare.awaitReplies([broken, good]);
      expect(refusal.value).toMatchObject({ status: 400, code: 'invalid-request' });
      expect(accepted.value.events[0].position).toBe(position + 1);
      const letters = await rig.deadLettersOf(key, records.length);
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
      const judge = await rig.judgeOfNewWorld();
      const record = { ...command(judge, 'PurifyStigma', { character: 'ann' }), key: `${judge.api.secret}A` };
      await rig.bare.produce([record]);
      const [letter] = await rig.deadLettersOf('[redacted]', 1);
      expect(letter.value.reason.errors).toMatchObject([{ path: 'key' }]);
    });

    it('take a command for a world whose ruleset is missing, and hold up no other', async () => {
      const [stranded, other] = [await rig.judgeOfNewWorld(), await rig.judgeOfNewWorld()];
      // A new name has the app read the world's row again.
      const rename = (from: string, to: string) =>
        rig.sql(
          `UPDATE worlds SET name = '${to}', settings = replace(settings::text, '"${from}"', '"${to}"')::json WHERE id = '${stranded.id}'`,
        );
      const ask = (...worlds: World[]) =>
        rig.bare.ask(...worlds.map((world) => command(world, 'AdjustCorruption', corrupt('ann'))));

      await rename('eldritch', 'absent');
      expect((await ask(stranded, other)).map(statusOf)).toEqual([503, 200]);
      const [{ value }] = await rig.deadLettersOf(stranded.id, 1);
      expect(value.reason.code).toBe('ruleset-missing');
      await rename('absent', 'eldritch');
      expect((await ask(stranded)).map(statusOf)).toEqual([200]);
    });

    it('take a record that unpacks to more than 1 MiB', async () => {
      const judge = await rig.judgeOfNewWorld();
      const huge = command(judge, 'CreateCharacter', { name: 'a'.repeat(15 * 2 ** 20) });
      await rig.bare.produce([huge], kafkajs.CompressionTypes.GZIP);
      const [{ value }] = await rig.deadLettersOf(judge.id, 1);
      expect(value).toMatchObject({ reason: { status: 413 }, bytes: String(huge.value).length });
    });
  });

  describe('a record that was answered', () => answeredOnce(rig));

  describeWith(['kcat'], 'a commands topic of several partitions', () => {
    beforeAll(() =>
      rig.whileStopped(() =>
        rig.bare.admin.createPartitions({ topicPartitions: [{ topic: 'leyline.commands', count: 6 }] }),
      ),
    );

    it('tells a sender whose partitioner is not Java’s, and still decides its command', async () => {
      const judge = await (await rig.api.createWorld({ id: 'auran' })).as('judge');
      const sent = ['a', 'b'].map((id) => command(judge, 'CreateCharacter', peasant(id)));
      await kcat(rig.kafka.brokers, [sent[0]]);
      await kcat(rig.kafka.brokers, [sent[1]], '-X', 'partitioner=murmur2_random');

      const replies = await rig.bare.awaitReplies(sent);
      expect(replies.map(statusOf)).toEqual([200, 200]);
      expect(replies.map(({ headers }) => headers['leyline-warning'])).toEqual([
        expect.stringContaining('partitioner=murmur2_random'),
        undefined,
      ]);
    });
  });

  describe('the broker’s guard', () => {
    it.each([
      ['a wrong password', () => ({ KAFKA_SASL_PASSWORD: 'open-barley' }), /Invalid username or password/],
      ['a broker of another authority', () => ({ KAFKA_TLS_CA_FILE: rig.strangerCertFile }), /self.signed/],
      ['no certificate', () => ({ KAFKA_TLS_CERT_FILE: '', KAFKA_TLS_KEY_FILE: '' }), /Connection|Closed/],
    ])('lets no connection be made with %s', async (_, change, reason) => {
      const admin = kafkaClient(readConfig({ ...rig.env, ...change() }))!.admin();
      await expect(admin.connect()).rejects.toThrow(reason);
      await admin.disconnect();
    });
  });

  describe('outages', () => {
    it('loses no command while the database is down', async () => {
      const judge = await rig.judgeOfNewWorld();
      await rig.postgres.crash();
      const sent = [
        command(judge, 'CreateCharacter', peasant('bo')),
        command(judge, 'AdjustCorruption', corrupt('bo')),
      ];
      await rig.bare.produce(sent);
      await rig.untilReadiness(503, /consumer of Kafka commands/);
      expect(sent.map(({ id }) => rig.bare.replyTo(id))).toEqual([undefined, undefined]);

      await rig.postgres.restart();
      expect((await rig.bare.awaitReplies(sent)).map(statusOf)).toEqual([200, 200]);
    });

    it('leaves what it holds to the next process when it stops: standalone takes commands too', async () => {
      const judge = await rig.judgeOfNewWorld();
      await rig.postgres.crash();
      const unreadable = correlated('before-the-stop', { key: judge.id, value: '{' });
      const sent = command(judge, 'CreateCharacter', peasant('bo'));
      await rig.bare.produce([unreadable, sent]);
      await rig.untilReadiness(503, /consumer of Kafka commands/);
      await rig.stopApp();

      await rig.postgres.restart();
      const standalone = await serve(rig.env);
      try {
        expect((await rig.bare.awaitReplies([sent])).map(statusOf)).toEqual([200]);
        expect(await rig.deadLettersOf(judge.id, 1)).toHaveLength(1);
      } finally {
        await standalone.stop();
      }
    });

    it('starts, stays ready and takes commands over HTTP while the broker is down', async () => {
      await rig.bare.disconnect();
      await rig.kafka.crash();
      await rig.startApp();
      await eventually(async () => (await rig.metric('leyline_commands_consumer_silence_seconds')) > 3);

      expect((await rig.api.request('GET', '/health/ready')).status).toBe(200);
      const judge = await rig.judgeOfNewWorld();
      expect((await judge.attempt('AdjustCorruption', corrupt('ann'))).status).toBe(200);
    });
  });
});
