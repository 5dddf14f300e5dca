import { expect } from '@jest/globals';
import type { Step } from '../../libs/rulesets/random-play.fixture.js';
import type { Api, World } from './api.fixture.js';
import { BALBUS, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';

export const DAY = 86_400;
export const RA = { character: 'ra-ramses' };
export const FAILING = {
  ...RA,
  spell: 'choking-grip',
  pace: 'hasty',
  rolls: { ceremony: [1], mishap: [20] },
};

/** Ra-Ramses lives in a blighted barrow, which gives him a point a month. Balbus lives nowhere. */
export async function campaign(api: Api, choices: object = {}, barrow: object = {}): Promise<World> {
  const world = await api.createWorld(choices);
  await world.send('CreateCharacter', { ...RA_RAMSES, repertoire: ['choking-grip', 'animate-dead'] });
  await world.send('CreateCharacter', BALBUS);
  const power = { source: 'chaos', rank: 'major' };
  await world.send('CreatePlace', { id: 'barrow', name: 'The Barrow', area: 2500, power, ...barrow });
  await world.send('Reside', { ...RA, place: 'barrow' });
  return world;
}

export function corrupt(world: World, points: number, character = 'ra-ramses') {
  return world.send('AdjustCorruption', { character, points, reason: 'Dark deeds' });
}

export function undo(world: World, { commandId }: { commandId: string }) {
  return world.attempt('UndoCommand', { commandId, reason: 'A slip' });
}

export function retcon(world: World, ...changes: object[]) {
  return world.send('Retcon', { changes, reason: 'A private reason', dropRefused: true });
}

export const dropping = ({ commandId }: { commandId: string }) => ({ commandId, drop: true });
export const giving = ({ commandId }: { commandId: string }, body: object) => ({ commandId, body });

export async function expectSound(world: World) {
  await world.read('/characters');
  expect(await world.get('/history/verify')).toMatchObject({ ok: true, problems: [] });
}

/** The lines of an export as version 1 would have had them, without checksums or a journal. */
export function inVersion1(file: string): any[] {
  const lines = file
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ checksum, ...fields }) => fields);
  return [{ ...lines[0], version: 1 }, ...lines.slice(1, lines[0].events + 1)];
}

let copies = 0;

export async function forkOf({ api, id }: World, moment: object = {}): Promise<World> {
  return api.world((await api.world(id).post('/forks', { id: `copy-${++copies}`, ...moment })).id);
}

/** Exports a world, and imports it. */
export async function copyOf(world: World, altered = (file: string) => file): Promise<World> {
  const id = `copy-${++copies}`;
  const body = altered(await world.get('/history/export'));
  expect(await world.api.request('POST', `/v1/imports?id=${id}`, { body })).toMatchObject({ body: { id } });
  return world.api.world(id);
}

/** A change that makes a random game differ: it drops one of some commands, or puts a step in before it. */
export function changeAmong(sent: readonly { commandId: string }[], { name, body }: Step, choice: number) {
  const { commandId } = sent[Math.floor(choice / 2) % sent.length];
  return choice % 2 ? { commandId, drop: true } : { before: commandId, command: name, body };
}

/** What happened, without when and by whom it was recorded. */
export function happenings(events: readonly any[]) {
  return events.map(({ time, stream, version, type, data }) => ({ time, stream, version, type, data }));
}

/** An open feed, read with nothing but fetch. */
export class Listener {
  readonly events: any[] = [];
  readonly ids: number[] = [];
  readonly ended: Promise<void>;
  text = '';

  private constructor(
    response: Response,
    private readonly closing: AbortController,
  ) {
    this.ended = this.read(response).catch(() => undefined);
  }

  static async open({ api, id }: World, query = '', headers: Record<string, string> = {}): Promise<Listener> {
    const closing = new AbortController();
    const response = await fetch(`${api.url}/v1/worlds/${id}/history/feed${query}`, {
      headers: { ...(api.secret && { authorization: `Bearer ${api.secret}` }), ...headers },
      signal: closing.signal,
    });
    if (response.status !== 200) throw new Error(`Answered ${response.status}: ${await response.text()}`);
    return new Listener(response, closing);
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.ended;
  }

  private async read(response: Response): Promise<void> {
    let rest = '';
    for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
      this.text += chunk;
      const messages = (rest + chunk).split('\n\n');
      rest = messages.pop()!;
      for (const [, id, data] of messages.map(
        (message) => /^id: (\d+)(?:\/\d+)?\ndata: (.*)$/s.exec(message) ?? [],
      )) {
        if (id === undefined) continue;
        this.ids.push(Number(id));
        this.events.push(JSON.parse(data));
      }
    }
  }
}
