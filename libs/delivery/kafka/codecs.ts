import { gunzipSync } from 'node:zlib';
import lz4 from 'lz4js';
import snappy from 'snappyjs';

/** What one batch may unpack to. Java's and librdkafka's producers stop at about 1 MiB unless told otherwise. */
export const LARGEST_BATCH = 16 * 1024 * 1024;

/** Java's producer puts Snappy blocks in a container, after this and two version numbers. librdkafka sends one bare. */
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const LZ4_BLOCK_CHECKSUMS = 0x10;

function unsnappy(packed: Buffer): Buffer {
  if (!packed.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC))
    return snappy.uncompress(packed, LARGEST_BATCH);
  const blocks: Buffer[] = [];
  let room = LARGEST_BATCH;
  for (let start = XERIAL_MAGIC.length + 8; start < packed.length;) {
    const end = start + 4 + packed.readUInt32BE(start);
    const block = snappy.uncompress(packed.subarray(start + 4, end), room);
    blocks.push(block);
    room -= block.length;
    start = end;
  }
  return Buffer.concat(blocks);
}

let lz4Output: Uint8Array | undefined;

function unlz4(packed: Buffer): Buffer {
  // lz4js would misread them. Neither Java nor librdkafka writes any.
  if (packed.readUInt8(4) & LZ4_BLOCK_CHECKSUMS) throw new Error('its LZ4 blocks have checksums');
  // It drops what does not fit, and still gives the whole size.
  const size = lz4.decompressFrame(packed, (lz4Output ??= new Uint8Array(LARGEST_BATCH)));
  if (size > LARGEST_BATCH) throw new Error(`it holds ${size} bytes`);
  return Buffer.from(lz4Output.subarray(0, size));
}

async function unzstd(packed: Buffer): Promise<Buffer> {
  // Loading it compiles WebAssembly, which most processes never need.
  const zstd = await import('@foxglove/wasm-zstd');
  await zstd.isLoaded;
  return zstd.decompress(packed, LARGEST_BATCH);
}

/** By their numbers in Kafka's protocol. */
const CODECS: readonly ((packed: Buffer) => Buffer | Promise<Buffer>)[] = [
  (plain) => plain,
  (packed) => gunzipSync(packed, { maxOutputLength: LARGEST_BATCH }),
  unsnappy,
  unlz4,
  unzstd,
];

export async function unpack(codec: number, packed: Buffer): Promise<Buffer> {
  const decode = CODECS[codec];
  if (!decode) throw new Error(`its codec, number ${codec}, is unknown`);
  return decode(packed);
}
