import { Loop, type Config } from '@leyline/platform';
import type { Database } from '@leyline/store';
import { Logger } from '@nestjs/common';
import type { Admin, Kafka } from 'kafkajs';
import { Counter, type Registry } from 'prom-client';
import {
  COMMANDS_GROUP,
  COMMANDS_TOPIC,
  DEAD_LETTERS_TOPIC,
  ensureTopics,
  REPLIES_TOPIC,
} from '../kafka/topics.js';
import { PartitionMarks, type PartitionState, type Unread } from './partition-marks.js';

const LOOK_EVERY_SECONDS = 10;

const REASONS: Record<Unread['why'], string> = {
  expired: 'Commands left the topic before they were read',
  'in-doubt': 'Commands are passed over: they may have been answered, and the group’s offsets are gone',
};

const logger = new Logger('Commands topic');

async function statesOf(admin: Admin): Promise<PartitionState[]> {
  // In this order, so that an offset of the group is never past the end that is seen.
  const [group] = await admin.fetchOffsets({ groupId: COMMANDS_GROUP, topics: [COMMANDS_TOPIC] });
  const ends = await admin.fetchTopicOffsets(COMMANDS_TOPIC);
  return ends.map(({ partition, low, high }) => ({
    partition,
    low: Number(low),
    high: Number(high),
    committed: Number(group?.partitions.find((each) => each.partition === partition)?.offset ?? -1),
  }));
}

/** Compares the commands topic with what the database knows of it, and reports what will never be read. */
export class TopicWatch {
  partitions = 1;
  private readonly loop: Loop;
  private readonly marks: PartitionMarks;
  private readonly unread: Counter;
  private brokerSeen: { readonly first: number; readonly last: number } | undefined;

  constructor(
    private readonly kafka: Kafka,
    private readonly config: Config,
    database: Database,
    registry: Registry,
  ) {
    this.marks = new PartitionMarks(database);
    this.unread = new Counter({
      name: 'leyline_unread_commands_total',
      help: 'Offsets of the commands topic that will never be decided',
      registers: [registry],
    });
    const seconds = Math.min(LOOK_EVERY_SECONDS, config.LEYLINE_STALL_SECONDS);
    this.loop = new Loop('Commands topic', seconds * 1000, () => this.look().then(() => this.marks.sweep()));
  }

  /** The part of the time from then until now in which the broker is known to have been up, without a break. */
  brokerUpMs(since: number): number {
    return this.brokerSeen ? Math.max(0, this.brokerSeen.last - Math.max(since, this.brokerSeen.first)) : 0;
  }

  /** Looks now, as no record may be decided before that, and from then on at intervals. */
  async start(): Promise<void> {
    await this.look();
    this.loop.start();
  }

  stop(): Promise<void> {
    return this.loop.stop();
  }

  /** It also creates whichever topic is missing. */
  private async look(): Promise<void> {
    const admin = this.kafka.admin();
    try {
      await this.reach(admin);
      await ensureTopics(admin, [COMMANDS_TOPIC, REPLIES_TOPIC, DEAD_LETTERS_TOPIC], this.config);
      const states = await statesOf(admin);
      this.partitions = states.length;
      const replies = await admin.fetchTopicOffsets(REPLIES_TOPIC);
      const hasReplies = replies.some(({ high }) => Number(high) > 0);
      for (const { why, partition, from, to } of await this.marks.update(states, hasReplies)) {
        this.unread.inc(to - from);
        logger.error({ partition, firstOffset: from, lastOffset: to - 1, msg: REASONS[why] });
      }
    } finally {
      await admin.disconnect();
    }
  }

  private async reach(admin: Admin): Promise<void> {
    try {
      await admin.connect();
      this.brokerSeen = { first: this.brokerSeen?.first ?? Date.now(), last: Date.now() };
    } catch (error) {
      this.brokerSeen = undefined;
      throw error;
    }
  }
}
