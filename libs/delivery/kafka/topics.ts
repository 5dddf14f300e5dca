import type { Config } from '@leyline/platform';
import { Logger } from '@nestjs/common';
import kafkajs, { type Admin } from 'kafkajs';

export const EVENTS_TOPIC = 'leyline.events';
export const COMMANDS_TOPIC = 'leyline.commands';
/** Where Nest's Kafka client listens for replies. */
export const REPLIES_TOPIC = `${COMMANDS_TOPIC}.reply`;
export const DEAD_LETTERS_TOPIC = 'leyline.dead-letters';

export const COMMANDS_GROUP = 'leyline-command';

type Topic = typeof EVENTS_TOPIC | typeof COMMANDS_TOPIC | typeof REPLIES_TOPIC | typeof DEAD_LETTERS_TOPIC;

const UNLIMITED = '-1';
const days = (count: number) => String(count * 24 * 60 * 60 * 1000);

/** Kafka's own defaults, which a broker may have changed. A key is a whole world, so compaction would lose records. */
const OF_EVERY_TOPIC = {
  'cleanup.policy': 'delete',
  'retention.bytes': UNLIMITED,
  'compression.type': 'producer',
  'max.message.bytes': '1048588',
};

const SETTINGS: Record<Topic, Record<string, string>> = {
  [EVENTS_TOPIC]: { 'retention.ms': UNLIMITED },
  // Retention and a player's rate go by timestamps, so these are the broker's and not a sender's.
  [COMMANDS_TOPIC]: { 'retention.ms': days(7), 'message.timestamp.type': 'LogAppendTime' },
  [REPLIES_TOPIC]: { 'retention.ms': days(7) },
  [DEAD_LETTERS_TOPIC]: { 'retention.ms': days(30) },
};

const logger = new Logger('Topics');
const reviewed = new Set<Topic>();

/** Creates those that are missing. One that the operator made is left as it is, and needs no right to create. */
export async function ensureTopics(admin: Admin, topics: readonly Topic[], config: Config): Promise<void> {
  const existing = await admin.listTopics();
  for (const topic of topics.filter((each) => existing.includes(each) && !reviewed.has(each))) {
    reviewed.add(topic);
    // Reading settings takes a right that Leyline can do without.
    for (const loss of await lossesOf(admin, topic).catch(() => [])) logger.warn(loss);
  }
  const missing = topics.filter((topic) => !existing.includes(topic));
  if (missing.length === 0) return;
  await admin.createTopics({
    // kafkajs would fail while the new topic is not yet in the metadata; its users retry anyway.
    waitForLeaders: false,
    topics: missing.map((topic) => ({
      topic,
      // Clients disagree on a key's partition, so only with one is a world's order the same for all of them.
      numPartitions: topic === COMMANDS_TOPIC ? 1 : config.KAFKA_PARTITIONS,
      replicationFactor: config.KAFKA_REPLICATION_FACTOR ?? -1,
      configEntries: Object.entries({ ...OF_EVERY_TOPIC, ...SETTINGS[topic] }).map(([name, value]) => ({
        name,
        value,
      })),
    })),
  });
}

/** How an existing topic drops records that one made by Leyline would keep. */
export async function lossesOf(admin: Admin, topic: Topic): Promise<string[]> {
  const configNames = [
    'cleanup.policy',
    ...(topic === EVENTS_TOPIC ? ['retention.ms', 'retention.bytes'] : []),
  ];
  const { resources } = await admin.describeConfigs({
    includeSynonyms: false,
    resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: topic, configNames }],
  });
  const wanted: Record<string, string> = { ...OF_EVERY_TOPIC, ...SETTINGS[topic] };
  return resources
    .flatMap(({ configEntries }) => configEntries)
    .filter(({ configName, configValue }) => configValue !== wanted[configName])
    .map(
      ({ configName, configValue }) =>
        `${topic} drops records, as it has ${configName}=${configValue}. To keep them, set it to ${wanted[configName]}.`,
    );
}
