import {
  Abort,
  checkStorable,
  DEEPEST_NESTING,
  invalid,
  isRecord,
  quote,
  Refusal,
  refuse,
  WorldEvent,
} from '@leyline/kernel';
import { accepted, LARGEST_BODY, parseJson } from '@leyline/platform';
import { checksumOf, eventRow, type EventRow } from '@leyline/store';
import { Type } from '@sinclair/typebox';
import { TypeCompiler } from '@sinclair/typebox/compiler';
import { Value } from '@sinclair/typebox/value';
import { schemaViolation } from '../verify/log-check.js';
import {
  CHECKSUMS_SINCE,
  EXPORT_FORMAT,
  EXPORT_VERSION,
  ExportHeader,
  JournalLine,
  lineChecksum,
} from './export-format.js';

const [LINE_FEED, SPACE] = [0x0a, 0x20];

interface Limits {
  readonly bytes: number;
  /** The depth that a line's outermost object counts as. */
  readonly depth: number;
}

const OF_EVENTS: Limits = { bytes: LARGEST_BODY, depth: 1 };
/** An entry wraps a body that may itself be at the limits, and a result such as a retcon's thousand differences. */
const OF_JOURNAL: Limits = { bytes: 64 * LARGEST_BODY, depth: 1 - DEEPEST_NESTING };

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
const journalLine = TypeCompiler.Compile(JournalLine);

/** Reads an export line by line, in bounded memory. Each fault that it throws names the line. */
export class ExportReader {
  line = 0;
  bytesRead = 0;
  private limits = OF_EVENTS;
  private hasChecksums = false;
  private lastRecordedAt: string | undefined;
  private readonly chunks: AsyncGenerator<Uint8Array[], undefined>;
  private unread: Iterator<Uint8Array, undefined> = [].values();

  constructor(upload: AsyncIterable<Uint8Array>) {
    this.chunks = linesOf(upload, () => this.limits.bytes);
  }

  fault(what: string, line = this.line): Abort {
    return new Abort(invalid([{ path: `Line ${line}`, message: what }]));
  }

  async header(): Promise<ExportHeader> {
    const value = await this.next();
    if (value === undefined)
      throw new Abort(invalid([{ path: '', message: 'is empty. Send the file that an export gave' }]));
    if (!isRecord(value) || value.format !== EXPORT_FORMAT)
      throw this.fault('is not the header of a Leyline export');
    if (Number(value.version) > EXPORT_VERSION)
      throw this.fault('says that a newer Leyline wrote the file. Upgrade');
    const { checksum, ...header } = value;
    if (!Value.Check(ExportHeader, header))
      throw this.fault(`is a damaged header: ${schemaViolation(ExportHeader, header) ?? ''}`);
    this.hasChecksums = header.version >= CHECKSUMS_SINCE;
    if (this.isChanged(checksum, () => lineChecksum(JSON.stringify(header))))
      throw this.fault('is a header that has been changed since it was exported');
    return header;
  }

  /** Undefined at the end of the file. */
  async event(): Promise<EventRow | undefined> {
    const value = await this.next();
    if (value === undefined) return undefined;
    if (!storableEvent.Check(value))
      throw this.fault(`is no event: ${schemaViolation(StorableEvent, value) ?? ''}`);
    if (value.recordedAt !== this.lastRecordedAt && new Date(value.recordedAt).toJSON() !== value.recordedAt)
      throw this.fault('has a recordedAt that is no UTC time');
    this.lastRecordedAt = value.recordedAt;
    const row = eventRow(value);
    if (this.isChanged(value.checksum, () => checksumOf(value, row.json))) {
      const named = `${quote(value.type)} at position ${value.position}`;
      throw this.fault(
        `has been changed since it was exported: the event ${named} does not match its checksum`,
      );
    }
    return row;
  }

  /** Undefined at the end of the file. */
  async journalLine(): Promise<JournalLine | undefined> {
    this.limits = OF_JOURNAL;
    const value = await this.next();
    if (value === undefined) return undefined;
    const { checksum, ...line } = isRecord(value) ? value : {};
    if ('position' in line) throw this.fault('cannot be imported: the header counts fewer events');
    if (!journalLine.Check(line))
      throw this.fault(`is no line of the journal: ${schemaViolation(JournalLine, line) ?? ''}`);
    if (this.isChanged(checksum, () => lineChecksum(JSON.stringify(line))))
      throw this.fault('has been changed since it was exported: it does not match its checksum');
    return line;
  }

  async expectEnd(): Promise<void> {
    if (await this.journalLine()) throw this.fault('comes after the end of the export');
  }

  private isChanged(checksum: unknown, actual: () => number): boolean {
    return (this.hasChecksums || checksum !== undefined) && checksum !== actual();
  }

  /** The value of the next line that is not blank. */
  private async next(): Promise<unknown> {
    for (;;) {
      const { value: bytes } = this.unread.next();
      if (!bytes) {
        const { value: lines } = await this.chunks.next();
        if (!lines) return undefined;
        this.unread = lines.values();
        continue;
      }
      this.line++;
      this.bytesRead += bytes.length;
      if (bytes.some((byte) => byte > SPACE)) return this.parsed(bytes);
    }
  }

  private parsed(bytes: Uint8Array): unknown {
    const parsed = parseJson(bytes);
    if (parsed instanceof Refusal)
      throw this.fault('is not valid JSON in UTF-8. The file may have been cut short');
    const unstorable = checkStorable(parsed.json, '', this.limits.depth);
    if (unstorable) throw this.fault(`cannot be stored: ${unstorable.detail.slice(0, -1)}`);
    return parsed.json;
  }
}

/**
 * Gives the lines that each chunk ends. Node's readline would hold a line of any length, and replace bytes that are not
 * UTF-8 in silence.
 */
async function* linesOf(
  upload: AsyncIterable<Uint8Array>,
  longest: () => number,
): AsyncGenerator<Uint8Array[], undefined> {
  let [begun, length] = [new Array<Uint8Array>(), 0];
  for await (const { buffer, byteOffset, byteLength } of upload) {
    // A Buffer finds a byte many times faster than a Uint8Array does.
    const chunk = Buffer.from(buffer, byteOffset, byteLength);
    const lines: Uint8Array[] = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      const ending = chunk.subarray(start, end);
      lines.push(start === 0 ? Buffer.concat([...begun, ending]) : ending);
    }
    if (start > 0) [begun, length] = [[], 0];
    yield lines;
    begun.push(chunk.subarray(start));
    if ((length += chunk.length - start) > longest())
      accepted(
        refuse('too-large', `A line is longer than ${longest() / 2 ** 20} MiB, so this is no export.`),
      );
  }
  yield [Buffer.concat(begun)];
}
