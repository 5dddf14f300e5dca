import { createInterface } from 'node:readline';
import type { Json, World } from '@leyline/client';
import { invalid } from '../failure.js';
import { LARGEST_PAGE } from '../input/paging.js';
import { openSource } from '../input/source.js';
import { isList, isRecord } from '../kernel.js';

const LATEST_EXPORT = 2;

export interface Recorded {
  readonly position: number;
  readonly stream: string;
  readonly version: number;
  readonly type: string;
  readonly data: Json;
}

/** A history that can be read again and again: for its seeds, for its dice, and for those that a retcon kept. */
export interface Records {
  /** It may leave out all but the world's own stream, if only that is wanted. */
  events(stream?: string): AsyncIterable<Recorded>;
  /** What an export's header says of its seeds. */
  readonly seeds: readonly Json[];
  /** It has every event in full, as an export does. */
  readonly isWhole: boolean;
}

export function recordsOf({ history }: Pick<World, 'history'>): Records {
  return { seeds: [], isWhole: false, events: (stream) => history.events({ stream, limit: LARGEST_PAGE }) };
}

function recordIn(line: string): Json {
  try {
    const json: unknown = JSON.parse(line);
    return isRecord(json) ? json : {};
  } catch {
    return {};
  }
}

function eventIn({ position, stream, version, type, data }: Json): Recorded | undefined {
  const isPlaced = typeof position === 'number' && typeof stream === 'string' && typeof version === 'number';
  return isPlaced && typeof type === 'string' && isRecord(data)
    ? { position, stream, version, type, data }
    : undefined;
}

async function* linesOf(file: string): AsyncGenerator<[number: number, json: Json]> {
  const { chunks } = await openSource(file);
  let number = 0;
  try {
    for await (const line of createInterface({ input: chunks, crlfDelay: Infinity })) {
      number++;
      if (line.trim() !== '') yield [number, recordIn(line.trim())];
    }
  } finally {
    chunks.destroy();
  }
}

async function headerOf(file: string): Promise<Json | undefined> {
  for await (const [, json] of linesOf(file)) return json.format === 'leyline-export' ? json : undefined;
  throw invalid(`${file} is empty.`);
}

/** An export, or what `leyline history --json` printed. */
export async function recordsIn(file: string): Promise<Records> {
  const header = await headerOf(file);
  if (header && Number(header.version) > LATEST_EXPORT)
    throw invalid(`A newer Leyline exported ${file}. Upgrade.`);
  return {
    seeds: isList(header?.seeds) ? header.seeds.filter(isRecord) : [],
    isWhole: header !== undefined,
    async *events() {
      let count = header ? -1 : 0;
      for await (const [number, json] of linesOf(file)) {
        if (++count === 0) continue;
        const event = eventIn(json);
        // The journal follows an export's events.
        if (!event && header && count > Number(header.events)) return;
        if (!event)
          throw invalid(
            `Line ${number} of ${file} is no event. Give an export, or "leyline history --json".`,
          );
        yield event;
      }
      if (header && count !== header.events)
        throw invalid(`${file} does not have the events that its header counts.`);
    },
  };
}
