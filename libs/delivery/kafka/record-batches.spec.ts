import { gzipSync } from 'node:zlib';
import * as zstd from '@foxglove/wasm-zstd';
import { beforeAll, expect, it } from '@jest/globals';
import lz4 from 'lz4js';
import snappy from 'snappyjs';
import { LARGEST_BATCH, unpack } from './codecs.js';
import { internal } from './internals.js';
import { faultOf, readBatches } from './record-batches.js';

const crc32C = internal('protocol/recordBatch/crc32C/index.js');

const int32 = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
const inContainer = (...blocks: Buffer[]) =>
  Buffer.concat([
    Buffer.from('\x82SNAPPY\0\0\0\0\x01\0\0\0\x01', 'latin1'),
    ...blocks.flatMap((block) => [int32(block.length), block]),
  ]);

/** A batch whose records, packed or not, are given as bytes. */
function batch(offset: number, codec: number, records: Buffer, count = 1): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(61), records]);
  bytes.writeBigInt64BE(BigInt(offset));
  bytes.writeInt32BE(bytes.length - 12, 8);
  bytes.writeInt8(2, 16);
  bytes.writeInt16BE(codec, 21);
  bytes.writeInt32BE(count - 1, 23);
  bytes.writeInt32BE(count, 57);
  bytes.writeUInt32BE(crc32C(bytes.subarray(21)), 17);
  return bytes;
}

/** No key, the value "a", and no headers. */
const RECORD = Buffer.from([14, 0, 0, 0, 1, 2, 97, 0]);

const read = async (...batches: Buffer[]) =>
  (await readBatches(Buffer.concat(batches), [])).map((each) => [
    each.offset,
    faultOf(each) ?? String(each.value),
  ]);

beforeAll(() => zstd.isLoaded);

it.each<[string, number, (plain: Buffer) => Uint8Array]>([
  ['gzip', 1, (plain) => gzipSync(plain)],
  ['bare Snappy', 2, (plain) => snappy.compress(plain)],
  [
    'Snappy in blocks',
    2,
    (plain) => inContainer(snappy.compress(plain.subarray(0, 4)), snappy.compress(plain.subarray(4))),
  ],
  ['LZ4', 3, (plain) => lz4.compress(plain)],
  ['Zstandard', 4, (plain) => zstd.compress(plain)],
])('unpacks no more of %s than the bound, and then the next batch', async (_, codec, pack) => {
  const packed = (plain: Buffer) => Buffer.from(pack(plain));
  await expect(unpack(codec, packed(Buffer.alloc(LARGEST_BATCH + 1)))).rejects.toThrow();
  expect(await read(batch(7, codec, packed(RECORD)))).toEqual([['7', 'a']]);
});

it.each([
  ['a codec that is unknown', batch(1, 5, RECORD, 3), /offsets 1 to 3 .* number 5, is unknown/],
  ['bytes that are not of its codec', batch(1, 4, RECORD, 3), /offsets 1 to 3 cannot be read/],
  ['a changed byte', Buffer.concat([batch(1, 0, RECORD, 3).subarray(0, -2), Buffer.from('b\0')]), /checksum/],
])('gives a fault, at its last offset, for a batch with %s', async (_, unreadable, fault) => {
  expect(await read(batch(0, 0, RECORD), unreadable)).toEqual([
    ['0', 'a'],
    ['3', expect.stringMatching(fault)],
  ]);
});

it('leaves for the next fetch a batch that is cut short, and those past the bound', async () => {
  expect(await read(batch(0, 0, RECORD), batch(1, 0, RECORD).subarray(0, -1))).toEqual([['0', 'a']]);
  const large = zstd.compress(Buffer.concat([RECORD], LARGEST_BATCH / 2));
  expect(await read(batch(0, 4, large), batch(1, 4, large), batch(2, 4, large))).toHaveLength(2);
});
