import kafkajs from 'kafkajs';
import { COMMANDS_TOPIC } from '../kafka/topics.js';

const murmur2 = kafkajs.Partitioners.DefaultPartitioner();

/** Kafka orders records within a partition only, so the producers of one world must agree on which. */
export function orderWarning(world: string, partition: number, partitions: number): string | undefined {
  const expected = murmur2({
    topic: COMMANDS_TOPIC,
    message: { key: world, value: null },
    partitionMetadata: Array.from({ length: partitions }, (_, partitionId) => ({
      partitionId,
      partitionErrorCode: 0,
      leader: 0,
      replicas: [],
      isr: [],
    })),
  });
  return partition === expected
    ? undefined
    : `This command came by partition ${partition}, so it is in no order with those that Java and kafkajs put in ` +
        `partition ${expected}. In librdkafka, set partitioner=murmur2_random.`;
}
