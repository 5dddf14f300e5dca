import { expect, it } from '@jest/globals';
import kafkajs from 'kafkajs';
import { command, statusOf } from './bare-client.fixture.js';
import { java, kcat } from './producers.fixture.js';
import { corrupt, peasant, type Rig } from './rig.fixture.js';

const CODECS = ['gzip', 'snappy', 'lz4', 'zstd'];
const LARGE_BATCHES = ['-X', 'message.max.bytes=2000000', '-X', 'batch.size=2000000'];

export function otherProducers(rig: Rig): void {
  const padded = <Record extends { value: unknown }>(record: Record, length: number) => ({
    ...record,
    value: String(record.value).padEnd(length),
  });

  it.each(CODECS)('reads librdkafka’s %s', async (codec) => {
    const judge = await rig.judgeOfNewWorld();
    // The broker would not take this much, were it not compressed.
    const sent = [1, 2].map(() => padded(command(judge, 'AdjustCorruption', corrupt('ann')), 600_000));
    await kcat(rig.kafka.brokers, sent, '-z', codec, ...LARGE_BATCHES);
    expect((await rig.bare.awaitReplies(sent)).map(statusOf)).toEqual([200, 200]);
  });

  it('reads every codec of Java’s, in batches of several blocks', async () => {
    const judge = await rig.judgeOfNewWorld();
    const sent = ['none', ...CODECS].map((codec) => ({
      ...padded(command(judge, 'AdjustCorruption', corrupt('ann')), 100_000),
      codec,
    }));
    await java(rig.kafka.brokers, sent);
    expect((await rig.bare.awaitReplies(sent)).map(statusOf)).toEqual([200, 200, 200, 200, 200]);
  });

  it('sets aside a batch that unpacks to too much, and reads on', async () => {
    const judge = await rig.judgeOfNewWorld();
    const create = () => command(judge, 'CreateCharacter', peasant('bo'));
    await rig.bare.produce([create(), padded(create(), 2 ** 24)], kafkajs.CompressionTypes.GZIP);
    expect((await rig.bare.ask(create())).map(statusOf)).toEqual([200]);

    const [{ value }] = await rig.deadLettersOf(undefined, 1);
    expect(value.reason.detail).toContain(`offsets ${value.offset - 1} to ${value.offset} cannot be read`);
  });

  it('keeps a world’s order between librdkafka and kafkajs, whose partitioners differ', async () => {
    const judges = await Promise.all([1, 2, 3, 4].map(() => rig.judgeOfNewWorld()));
    const first = judges.map((judge) => command(judge, 'CreateCharacter', peasant('bo')));
    const second = judges.map((judge) => command(judge, 'AdjustCorruption', corrupt('bo')));
    await rig.whileStopped(async () => {
      await kcat(rig.kafka.brokers, first);
      await rig.bare.produce(second);
    });
    const replies = await rig.bare.awaitReplies([...first, ...second]);
    expect(replies.map(statusOf)).toEqual(Array(8).fill(200));
    expect(replies.filter(({ headers }) => 'leyline-warning' in headers)).toEqual([]);
  });

  it('takes null and repeated headers, and tells the sender of a null key or value', async () => {
    const judge = await rig.judgeOfNewWorld();
    const sent = command(judge, 'AdjustCorruption', corrupt('ann'));
    const headers = ['kafka_correlationId', 'kafka_replyTopic', '__proto__=a', 'constructor=b', 'x=1', 'x=2'];
    await kcat(rig.kafka.brokers, [sent], ...headers.flatMap((header) => ['-H', header]));
    await kcat(rig.kafka.brokers, [{ ...sent, key: '' }], '-Z', '-H', 'kafka_correlationId=no-key');
    await kcat(rig.kafka.brokers, [{ ...sent, value: '' }], '-Z', '-H', 'kafka_correlationId=no-value');

    const replies = await rig.bare.awaitReplies([
      sent,
      { ...sent, id: 'no-key' },
      { ...sent, id: 'no-value' },
    ]);
    expect(replies.map(({ value }) => value.detail)).toEqual([
      undefined,
      expect.stringMatching(/^key must be/),
      expect.stringMatching(/has no value/),
    ]);
  });

  it('answers reply headers that are bytes and not text, as Spring’s are', async () => {
    const judge = await rig.judgeOfNewWorld();
    const sent = [0, 1].map((partition) => {
      const kafka_correlationId = Buffer.from([0xff, 0xc3, 0, partition]);
      return {
        ...command(judge, 'AdjustCorruption', corrupt('ann')),
        id: kafka_correlationId.toString('latin1'),
        headers: { kafka_correlationId, kafka_replyPartition: Buffer.from([0, 0, 0, partition]) },
      };
    });
    expect((await rig.bare.ask(...sent)).map(({ partition }) => partition)).toEqual([0, 1]);
  });

  it('decides no command of an aborted transaction, even of two that overlap', async () => {
    const judge = await rig.judgeOfNewWorld();
    const create = (id: string) => command(judge, 'CreateCharacter', peasant(id));
    const [outer, inner] = await Promise.all([rig.bare.transactional(), rig.bare.transactional()]);
    const begin = async (producer: typeof outer, sent: ReturnType<typeof create>) => {
      const transaction = await producer.transaction();
      await transaction.send({ topic: 'leyline.commands', messages: [sent] });
      return transaction;
    };
    const committed = create('committed');
    try {
      const aborted = await begin(outer, create('outer'));
      await (await begin(inner, create('inner'))).abort();
      await (await begin(inner, committed)).commit();
      await aborted.abort();
    } finally {
      await Promise.all([outer.disconnect(), inner.disconnect()]);
    }

    expect((await rig.bare.awaitReplies([committed])).map(statusOf)).toEqual([200]);
    expect((await rig.bare.ask(create('outer'), create('inner'))).map(statusOf)).toEqual([200, 200]);
  });
}
