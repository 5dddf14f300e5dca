import { existsSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import kafkajs from 'kafkajs';
import pg from 'pg';
import { claimPort, clearLeftovers, eventually, startKafka, startPostgres } from './index.js';
import { describeWith } from './needs.fixture.js';
import { requireFree } from './ports.js';
import { runProgram } from './programs.js';

async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

describeWith(['postgres'], 'a throwaway PostgreSQL', () => {
  it('keeps what was committed through a crash, and leaves nothing when stopped', async () => {
    const postgres = await startPostgres();
    const exits = [];
    postgres.onExit((exit) => exits.push(exit));
    const url = await postgres.createDatabase();
    await query(url, `CREATE TABLE places AS SELECT 'barrow' AS id`);
    const [{ data_directory: folder }] = await query(url, 'SHOW data_directory');
    expect(await query(url, 'SHOW fsync')).toEqual([{ fsync: 'on' }]);

    await postgres.crash();
    await expect(query(url, 'SELECT 1')).rejects.toThrow('ECONNREFUSED');
    await postgres.restart();
    expect(postgres.output()).toContain('automatic recovery in progress');
    expect(await query(url, 'SELECT id FROM places')).toEqual([{ id: 'barrow' }]);
    expect(await runProgram(postgres.bin('pg_dump'), [url])).toContain('barrow');
    await expect(query(await postgres.createDatabase(), 'TABLE places')).rejects.toThrow('does not exist');

    process.kill(postgres.pid, 'SIGKILL');
    await eventually(() => exits.length === 2);
    expect(exits).toEqual([
      { code: null, signal: 'SIGKILL', requested: true },
      { code: null, signal: 'SIGKILL', requested: false },
    ]);
    await postgres.restart();
    await postgres.stop();
    expect(existsSync(folder)).toBe(false);
    await expect(postgres.restart()).rejects.toThrow('stopped for good');
  });

  it('says why it could not start', async () => {
    await expect(startPostgres({ settings: { fsync: 'perhaps' } })).rejects.toThrow(
      /exited with code 1 before it was ready.*"fsync" requires a Boolean/s,
    );
  });

  it('is cleared away, even frozen, when nobody stops it', async () => {
    const postgres = await startPostgres();
    const [{ data_directory: folder }] = await query(postgres.url, 'SHOW data_directory');
    postgres.freeze();

    await clearLeftovers();
    expect(postgres.running).toBe(false);
    expect(existsSync(folder)).toBe(false);
  });
});

describeWith(['kafka'], 'a throwaway Kafka', () => {
  it('keeps what was produced through a crash, and serves it on a further listener', async () => {
    const { port } = await claimPort();
    const kafka = await startKafka({
      listeners: { SASL_PLAINTEXT: port },
      properties: {
        'sasl.enabled.mechanisms': 'PLAIN',
        'listener.name.sasl_plaintext.plain.sasl.jaas.config':
          'org.apache.kafka.common.security.plain.PlainLoginModule required user_judge="omen";',
      },
    });
    const quiet = { logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 20, maxRetryTime: 1000 } };
    const client = new kafkajs.Kafka({ ...quiet, brokers: kafka.brokers });
    const admin = client.admin();
    const producer = client.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
    const consumer = new kafkajs.Kafka({
      ...quiet,
      brokers: [`127.0.0.1:${port}`],
      sasl: { mechanism: 'plain', username: 'judge', password: 'omen' },
    }).consumer({ groupId: 'augurs', maxWaitTimeInMs: 100 });
    try {
      await admin.createTopics({ topics: [{ topic: 'omens' }], waitForLeaders: false });
      await eventually(() => admin.fetchTopicOffsets('omens'));
      await producer.connect();
      await producer.send({ topic: 'omens', messages: [{ value: 'comet' }, { value: 'eclipse' }] });

      await kafka.crash();
      await requireFree(kafka.port);
      await kafka.restart();

      const seen = [];
      await consumer.subscribe({ topic: 'omens', fromBeginning: true });
      await consumer.run({ eachMessage: async ({ message }) => void seen.push(String(message.value)) });
      await eventually(() => expect(seen).toEqual(['comet', 'eclipse']));
    } finally {
      await Promise.all([admin, producer, consumer].map((each) => each.disconnect()));
      await kafka.stop();
    }
  }, 180_000);
});
