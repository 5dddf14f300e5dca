import { internal, type Decoder } from './internals.js';
import { readBatches } from './record-batches.js';

const Decoder = internal('protocol/decoder.js');

async function readPartition(decoder: Decoder): Promise<object> {
  const int64 = () => decoder.readInt64().toString();
  const head = {
    partition: decoder.readInt32(),
    errorCode: decoder.readInt16(),
    highWatermark: int64(),
    lastStableOffset: int64(),
    logStartOffset: int64(),
  };
  const aborted = decoder.readArray(() => ({ producerId: BigInt(int64()), firstOffset: BigInt(int64()) }));
  const preferredReadReplica = decoder.readInt32();
  const messages = await readBatches(decoder.readBytes() ?? Buffer.alloc(0), aborted);
  return { ...head, preferredReadReplica, messages };
}

// kafkajs 2.2.4 fails a whole fetch, every partition's, on one batch that it cannot read, unpacks without bound,
// and lets records of aborted transactions through when two overlap. Its hook for codecs can mend none of that.
// Brokers answer it in version 11 since Kafka 2.3.
internal('protocol/requests/fetch/v11/response.js').decode = async (response) => {
  const decoder = new Decoder(response);
  return {
    clientSideThrottleTime: decoder.readInt32(),
    errorCode: decoder.readInt16(),
    sessionId: decoder.readInt32(),
    responses: await decoder.readArrayAsync(async () => ({
      topicName: decoder.readString(),
      partitions: await decoder.readArrayAsync(() => readPartition(decoder)),
    })),
  };
};
