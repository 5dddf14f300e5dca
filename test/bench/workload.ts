import { setTimeout as sleep } from 'node:timers/promises';
import { range, type EventData } from '@leyline/kernel';
import type { Send } from './bench.js';
import { percentile } from './figures.js';

export const CALLERS = 32;
const SETTING_UP_AT_ONCE = 500;

export const CEREMONIALIST = {
  kind: 'ceremonialist',
  level: 7,
  alignment: 'lawful',
  abilities: { wis: 18 },
  traditions: ['liturgical'],
  implements: { liturgical: 6 },
  repertoire: ['cure-light-wounds', 'animate-dead'],
};

export async function must(send: Send, name: string, body: EventData): Promise<void> {
  const refusal = await send(name, body);
  if (refusal) throw new Error(`${name} was refused: ${refusal}`);
}

export async function forEachOf(
  count: number,
  work: (index: number) => Promise<unknown>,
  atOnce = SETTING_UP_AT_ONCE,
): Promise<void> {
  let next = 0;
  await Promise.all(
    range(1, atOnce).map(async () => {
      while (next < count) await work(next++);
    }),
  );
}

export function createCharacters(send: Send, count: number, atOnce?: number): Promise<void> {
  return forEachOf(
    count,
    (index) => must(send, 'CreateCharacter', { ...CEREMONIALIST, id: `c${index}`, name: `Caster ${index}` }),
    atOnce,
  );
}

/** Spreads new characters over blighted sinkholes, which give each a point of corruption a month. */
export async function settle(send: Send, residents: number, places: number): Promise<void> {
  const power = { source: 'chaos', rank: 'major' };
  await forEachOf(places, (index) =>
    must(send, 'CreatePlace', { id: `p${index}`, name: `Barrow ${index}`, area: 2500, power }),
  );
  await createCharacters(send, residents);
  await forEachOf(residents, (index) =>
    must(send, 'Reside', { character: `c${index}`, place: `p${index % places}` }),
  );
}

/** Whom a caller acts on next, and through what. */
export type Turn = (caller: number, turn: number) => { readonly send: Send; readonly character: string };

export interface Throughput {
  readonly perSecond: number;
  readonly p99: number;
}

/** A command, but for its character. */
export interface Move {
  readonly name: string;
  readonly body: EventData;
}

const CEREMONY = { name: 'PerformCeremony', body: { spell: 'cure-light-wounds', rolls: { mishap: [20] } } };
const PURIFICATION = { name: 'PurifyStigma', body: {} };
const ACQUISITION = { name: 'AcquireImplements', body: { tradition: 'liturgical', level: 6 } };

/**
 * Three ceremonies to one purification. The ceremony's die is rolled; the throw against a mishap is given,
 * so that no one dies of the benchmark.
 */
export function commandOfTurn(turn: number): Move {
  return turn % 4 === 3 ? PURIFICATION : CEREMONY;
}

/** A refusal counts for nothing, and its remedy is sent next. */
export function remedyFor(refusal: string): Move {
  if (refusal === 'stigmatized') return PURIFICATION;
  if (refusal === 'implements-inadequate') return ACQUISITION;
  throw new Error(`The workload met the refusal ${refusal}.`);
}

async function play({ send, character }: ReturnType<Turn>, turn: number, latencies: number[]): Promise<void> {
  const timed = async ({ name, body }: Move) => {
    const started = performance.now();
    const refusal = await send(name, { character, ...body });
    if (refusal === undefined) latencies.push(performance.now() - started);
    return refusal;
  };
  const refusal = await timed(commandOfTurn(turn));
  if (refusal !== undefined) await timed(remedyFor(refusal));
}

/** Each caller sends its next command when the last is answered, or at its share of `pace` a second, until `isOver`. */
export async function drive(next: Turn, isOver: () => boolean, pace = Infinity): Promise<Throughput> {
  const latencies: number[] = [];
  const started = performance.now();
  await Promise.all(
    range(0, CALLERS - 1).map(async (caller) => {
      for (let turn = 0; !isOver(); turn++) {
        const early = started + ((turn * CALLERS + caller) * 1000) / pace - performance.now();
        if (early > 0) await sleep(early);
        await play(next(caller, turn), turn + caller, latencies);
      }
    }),
  );
  return {
    perSecond: (latencies.length * 1000) / (performance.now() - started),
    p99: percentile(latencies, 0.99),
  };
}

export function after(seconds: number): () => boolean {
  const end = performance.now() + seconds * 1000;
  return () => performance.now() >= end;
}

/** Goes round the characters, so that no two callers meet on one unless there are fewer than callers. */
export function inTurn(characters: number, sender: (caller: number, character: number) => Send): Turn {
  const each = Math.max(1, Math.floor(characters / CALLERS));
  return (caller, turn) => {
    const character = (caller * each + (turn % each)) % characters;
    return { send: sender(caller, character), character: `c${character}` };
  };
}
