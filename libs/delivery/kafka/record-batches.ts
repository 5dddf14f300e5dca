import type { KafkaMessage } from 'kafkajs';
import { LARGEST_BATCH, unpack } from './codecs.js';
import { internal } from './internals.js';

const Decoder = internal('protocol/decoder.js');
const crc32C = internal('protocol/recordBatch/crc32C/index.js');
const decodeBatch = internal('protocol/recordBatch/v0/decoder.js');

/** Where each field of a record batch begins. */
const AT = {
  firstOffset: 0,
  length: 8,
  afterLength: 12,
  format: 16,
  checksum: 17,
  attributes: 21,
  lastOffsetDelta: 23,
  maxTimestamp: 35,
  producerId: 43,
  records: 61,
};
const FORMAT = 2;
const [CODEC, TRANSACTIONAL, CONTROL] = [0x07, 0x10, 0x20];

export interface AbortedTransaction {
  readonly producerId: bigint;
  readonly firstOffset: bigint;
}

/** Takes a batch's place, at its last offset, so that the consumer moves past it. */
type StandIn = KafkaMessage & ({ readonly isControlRecord: true } | { readonly fault: string });

/** What is wrong, if this is no record but stands for a batch that cannot be read. */
export function faultOf(record: KafkaMessage | StandIn): string | undefined {
  return 'fault' in record ? record.fault : undefined;
}

function emptyRecord(offset: bigint): KafkaMessage {
  return { offset: String(offset), key: null, value: null, headers: {}, timestamp: '0', attributes: 0 };
}

/** A fetch may end in the middle of a batch, which the next one brings whole. */
function* wholeBatches(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start + AT.afterLength <= bytes.length;) {
    const end = start + AT.afterLength + bytes.readUInt32BE(start + AT.length);
    if (end > bytes.length) return;
    yield bytes.subarray(start, end);
    start = end;
  }
}

async function uncompressed(batch: Buffer): Promise<Buffer> {
  if (batch[AT.format] !== FORMAT) throw new Error('it has a format from before Kafka 0.11');
  if (crc32C(batch.subarray(AT.attributes)) !== batch.readUInt32BE(AT.checksum))
    throw new Error('its checksum is wrong');
  const attributes = batch.readInt16BE(AT.attributes);
  const records = await unpack(attributes & CODEC, batch.subarray(AT.records));
  const plain = Buffer.concat([batch.subarray(0, AT.records), records]);
  plain.writeUInt32BE(plain.length - AT.afterLength, AT.length);
  plain.writeInt16BE(attributes & ~CODEC, AT.attributes);
  return plain;
}

/**
 * The records that a fetch brought from one partition, without those of aborted transactions. It stops once
 * it has unpacked as much as one batch may hold: the next fetch brings the rest again.
 */
export async function readBatches(
  bytes: Buffer,
  aborted: readonly AbortedTransaction[],
): Promise<KafkaMessage[]> {
  const read: (KafkaMessage[] | StandIn)[] = [];
  // The broker lists them in the order in which they ended, not that in which they began.
  const unended = new Set(aborted);
  let room = LARGEST_BATCH;
  for (const batch of wholeBatches(bytes)) {
    if (room <= 0) break;
    const first = batch.readBigInt64BE(AT.firstOffset);
    const isCurrent = batch[AT.format] === FORMAT;
    const last = first + BigInt(isCurrent ? batch.readInt32BE(AT.lastOffsetDelta) : 0);
    const attributes = isCurrent ? batch.readInt16BE(AT.attributes) : 0;
    if (attributes & TRANSACTIONAL) {
      const producer = batch.readBigInt64BE(AT.producerId);
      const abort = [...unended].find((each) => each.producerId === producer && each.firstOffset <= last);
      if (abort && attributes & CONTROL) unended.delete(abort);
      if (abort ?? attributes & CONTROL) {
        read.push({ ...emptyRecord(last), isControlRecord: true });
        continue;
      }
    }
    try {
      const plain = await uncompressed(batch);
      read.push((await decodeBatch(new Decoder(plain))).records);
      room -= plain.length;
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      const fault = `The batch of offsets ${first} to ${last} cannot be read, or unpacks to more than ${LARGEST_BATCH / 2 ** 20} MiB: ${cause}.`;
      const timestamp = String(isCurrent ? batch.readBigInt64BE(AT.maxTimestamp) : 0);
      read.push({ ...emptyRecord(last), timestamp, fault });
      room = 0;
    }
  }
  return read.flat();
}
