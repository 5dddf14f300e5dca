import { setTimeout as sleep } from 'node:timers/promises';
import { Api, type World } from '../api/api.fixture.js';
import type { Chance } from './chance.fixture.js';
import { isOutage, Ledger, newMark, type Entry } from './ledger.fixture.js';
import { untilRisen } from './patience.fixture.js';

/** Where clients find the apps. */
export interface Site {
  readonly command: readonly string[];
  readonly query: readonly string[];
  readonly chronicle: readonly string[];
}

export const CAST = ['ada', 'bram', 'cleo', 'dov'];
const CLIENTS_A_WORLD = 3;
const LONGEST_PAUSE_MS = 100;

export const CEREMONIALIST = {
  kind: 'ceremonialist',
  level: 9,
  alignment: 'chaotic',
  traditions: ['chthonic'],
  implements: { chthonic: 4 },
  repertoire: ['animate-dead'],
};

export function adjustment(character = CAST[0]) {
  return { character, points: 1, reason: newMark() };
}

/** Clients at play in some worlds. They write down each command, and read their own writes. */
export class Play {
  readonly ledger = new Ledger();
  /** Every world of this play, whether or not clients are busy in it. */
  readonly worlds: string[] = [];
  readonly reads = { query: { served: 0, failed: 0 }, chronicle: { served: 0, failed: 0 } };
  private readonly tokens = new Map<string, string>();
  private clients: Promise<void>[] = [];
  private clientsStarted = 0;
  private playing = false;
  private resting = false;

  constructor(
    readonly site: Site,
    readonly chance: Chance,
  ) {}

  /** A world as its Judge reaches it, through each process of an app. */
  ways(id: string, app: keyof Site = 'command'): World[] {
    return this.site[app].map((url) => new Api(url, this.tokens.get(id)).world(id));
  }

  /** Creates a world with the cast in it, and returns its id. */
  async found(): Promise<string> {
    const world = await new Api(this.site.command[0]).createWorld();
    this.tokens.set(world.id, (await world.as('judge')).api.secret);
    this.worlds.push(world.id);
    for (const id of CAST) await this.send(world.id, 'CreateCharacter', { id, name: id, ...CEREMONIALIST });
    return world.id;
  }

  /** Insists on a command that must be accepted. */
  async send(world: string, command: string, body: object): Promise<Entry> {
    const entry = await this.ledger.insist(this.ways(world), command, body);
    if (entry.outcome === 'refused') throw new Error(`${command} was refused: ${entry.reply.detail}`);
    return entry;
  }

  /** Sets clients going in each of the worlds, and waits until they are well under way. */
  async start(worlds: readonly string[]): Promise<void> {
    this.playing = true;
    for (const world of worlds) {
      for (let seat = 0; seat < CLIENTS_A_WORLD; seat++)
        this.run((chance) => this.command(world, seat > 0, chance));
      this.run((chance) => this.read(world, 'query', '/characters', chance));
      this.run((chance) => this.read(world, 'chronicle', '/history/events', chance));
    }
    await this.progress(worlds, 5 + this.chance.below(10));
  }

  /** Waits until each of the worlds has acknowledged that many more commands. */
  async progress(worlds: readonly string[], commands = 10): Promise<void> {
    await Promise.all(worlds.map((id) => untilRisen(() => this.ledger.count('acknowledged', id), commands)));
  }

  /** Starts nothing new. Resolves when the requests in hand, and their retries, are over. */
  async stop(): Promise<void> {
    this.playing = false;
    await Promise.all(this.clients.splice(0));
  }

  /** Starts nothing new until a process is up, which leaves it the processors. Retries go on. */
  async restDuring<T>(start: Promise<T>): Promise<T> {
    this.resting = true;
    return start.finally(() => (this.resting = false));
  }

  private run(turn: (chance: Chance) => Promise<void>): void {
    const chance = this.chance.for(this.clientsStarted++);
    const client = async () => {
      while (this.playing) {
        if (!this.resting) await turn(chance);
        await sleep(chance.below(LONGEST_PAUSE_MS));
      }
    };
    this.clients.push(client().catch((error) => void this.ledger.surprises.push(String(error))));
  }

  private async command(world: string, retries: boolean, chance: Chance): Promise<void> {
    const character = chance.pick(CAST);
    const marked: [string, object][] = [
      ['AdjustCorruption', adjustment(character)],
      ['AdjustCorruption', adjustment(character)],
      ['AdjustCorruption', adjustment('nobody')],
      // Clients contend for these ids, so the same command is accepted or refused by what came before.
      ['CreateCharacter', { id: `guest-${chance.below(30)}`, name: newMark(), ...CEREMONIALIST }],
    ];
    const unmarked: [string, object][] = [
      ['PerformCeremony', { character, spell: 'animate-dead' }],
      ['PurifyStigma', { character }],
    ];
    const ways = chance.shuffled(this.ways(world));
    if (retries) await this.ledger.insist(ways, ...chance.pick([...marked, ...unmarked]));
    else await this.ledger.once(ways[0], ...chance.pick(marked));
  }

  private async read(world: string, app: 'query' | 'chronicle', path: string, chance: Chance): Promise<void> {
    const written = this.ledger.entries.findLast((entry) => entry.world === world && entry.reply?.position);
    const { position } = written.reply;
    const answer = await chance
      .pick(this.ways(world, app))
      .request('GET', `${path}?minPosition=${position}&limit=${CAST.length}`)
      .catch(() => undefined);
    if (!answer || isOutage(answer)) this.reads[app].failed++;
    else if (
      Number(answer.headers.get('leyline-position')) >= position &&
      answer.body.items?.length === CAST.length
    )
      this.reads[app].served++;
    else this.ledger.surprises.push(`${path} at ${position}: ${answer.status} ${answer.text}`);
    await sleep(2 * LONGEST_PAUSE_MS);
  }
}
