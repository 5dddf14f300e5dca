import type { Config } from '@leyline/platform';
import type { Admin } from 'kafkajs';

export const EVENTS_TOPIC = 'leyline.events';
export const COMMANDS_TOPIC = 'leyline.commands';
/** Where Nest's Kafka client listens for replies. */
export const REPLIES_TOPIC = `${COMMANDS_TOPIC}.reply`;
export const DEAD_LETTERS_TOPIC = 'leyline.dead-letters';

/** Creates those that are missing. One that the operator made is left as it is, and needs no right to create. */
export async function ensureTopics(admin: Admin, topics: readonly string[], config: Config): Promise<void> {
  const existing = await admin.listTopics();
  const missing = topics.filter((topic) => !existing.includes(topic));
  if (missing.length === 0) return;
  await admin.createTopics({
    // kafkajs would fail while the new topic is not yet in the metadata; its users retry anyway.
    waitForLeaders: false,
    topics: missing.map((topic) => ({
      topic,
      numPartitions: config.KAFKA_PARTITIONS,
      replicationFactor: config.KAFKA_REPLICATION_FACTOR ?? -1,
    })),
  });
}
