import type { Readable } from 'node:stream';
import { Abort, checkStorable, invalid, isRecord, quote, Refusal, refuse, WorldEvent } from '@leyline/kernel';
import { accepted, LARGEST_BODY, parseJson } from '@leyline/platform';
import { checksumOf } from '@leyline/store';
import { Type } from '@sinclair/typebox';
import { TypeCompiler } from '@sinclair/typebox/compiler';
import { Value } from '@sinclair/typebox/value';
import { misfit } from '../verify/log-check.js';
import {
  CHECKSUMS_SINCE,
  EXPORT_FORMAT,
  EXPORT_VERSION,
  ExportHeader,
  headerChecksum,
} from './export-format.js';

const LINE_FEED = 0x0a;

const Count = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER });

/** An event whose envelope the log's columns give back unchanged. */
const StorableEvent = Type.Object({
  ...WorldEvent.properties,
  time: Count,
  version: Count,
  commandId: Type.String({ pattern: '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' }),
  actor: Type.String({ maxLength: 64 }),
  recordedAt: Type.String({ pattern: '^[1-9]\\d{3}-' }),
  checksum: Type.Optional(Type.Integer()),
});
const storableEvent = TypeCompiler.Compile(StorableEvent);

/** Reads an export line by line, in bounded memory. Each fault that it throws names the line. */
export class ExportReader {
  private line = 0;
  private hasChecksums = false;
  private readonly values: AsyncGenerator<unknown, undefined>;

  constructor(upload: Readable) {
    this.values = this.parsed(upload);
  }

  fault(what: string): Abort {
    return new Abort(invalid([{ path: `Line ${this.line}`, message: what }]));
  }

  async header(): Promise<ExportHeader> {
    const { value } = await this.values.next();
    if (value === undefined)
      throw new Abort(invalid([{ path: '', message: 'is empty. Send the file that an export gave' }]));
    if (!isRecord(value) || value.format !== EXPORT_FORMAT)
      throw this.fault('is not the header of a Leyline export');
    if (Number(value.version) > EXPORT_VERSION)
      throw this.fault('says that a newer Leyline wrote the file. Upgrade');
    const { checksum, ...header } = value;
    if (!Value.Check(ExportHeader, header))
      throw this.fault(`is a damaged header: ${misfit(ExportHeader, header) ?? ''}`);
    this.hasChecksums = header.version >= CHECKSUMS_SINCE;
    if (this.isChanged(checksum, () => headerChecksum(header)))
      throw this.fault('is a header that has been changed since it was exported');
    return header;
  }

  /** Undefined at the end of the file. */
  async event(): Promise<WorldEvent | undefined> {
    const { value } = await this.values.next();
    if (value === undefined) return undefined;
    if (!storableEvent.Check(value)) throw this.fault(`is no event: ${misfit(StorableEvent, value) ?? ''}`);
    if (new Date(value.recordedAt).toJSON() !== value.recordedAt)
      throw this.fault('has a recordedAt that is no UTC time');
    const { checksum, ...event } = value;
    if (this.isChanged(checksum, () => checksumOf(event))) {
      const named = `${quote(event.type)} at position ${event.position}`;
      throw this.fault(
        `has been changed since it was exported: the event ${named} does not match its checksum`,
      );
    }
    return event;
  }

  private isChanged(checksum: unknown, actual: () => number): boolean {
    return (this.hasChecksums || checksum !== undefined) && checksum !== actual();
  }

  private async *parsed(upload: Readable): AsyncGenerator<unknown, undefined> {
    for await (const bytes of lines(upload)) {
      this.line++;
      if (bytes.every((byte) => byte <= 0x20)) continue;
      const parsed = parseJson(bytes);
      if (parsed instanceof Refusal)
        throw this.fault('is not valid JSON in UTF-8. The file may have been cut short');
      const unstorable = checkStorable(parsed.json);
      if (unstorable) throw this.fault(`cannot be stored: ${unstorable.detail.slice(0, -1)}`);
      yield parsed.json;
    }
  }
}

/** Node's readline would hold a line of any length, and replace bytes that are not UTF-8 in silence. */
async function* lines(upload: Readable): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  const chunks: AsyncIterable<Buffer> = upload.iterator({ destroyOnReturn: false });
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    for (let end; (end = rest.indexOf(LINE_FEED)) >= 0; rest = rest.subarray(end + 1))
      yield rest.subarray(0, end);
    if (rest.length > LARGEST_BODY)
      accepted(refuse('too-large', 'A line is longer than 1 MiB, so this is no export.'));
  }
  yield rest;
}
