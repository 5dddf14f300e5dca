import { randomUUID } from 'node:crypto';
import {
  isList,
  isRecord,
  OPERATOR,
  range,
  readCall,
  Refusal,
  seededDice,
  Simulation,
  type Entry,
  type Ruleset,
  type WorldSetup,
} from '@leyline/kernel';
import { Engine, startOn, type Bench, type Send } from './bench.js';
import { Emmett } from './emmett.js';
import { atLeast, median, repeat, report, spread } from './figures.js';
import { Http } from './http.js';
import { after, commandOfTurn, createCharacters, drive, inTurn, remedyFor, type Move } from './workload.js';

const CHARACTERS = 1000;
const GAME_SERVERS = 4;

/** Each batch has one command for each of a game server's characters. It gives how many were accepted. */
async function gameServer(http: Http, world: string, token: string, first: number, isOver: () => boolean) {
  const characters = range(first, first + CHARACTERS / GAME_SERVERS - 1).map((number) => ({
    id: `c${number}`,
    turn: number,
  }));
  let remedies: (Move | undefined)[] = [];
  let accepted = 0;
  while (!isOver()) {
    const commands = characters.map((character, index) => {
      const { name, body } = remedies[index] ?? commandOfTurn(character.turn++);
      return { command: name, body: { character: character.id, ...body }, idempotencyKey: randomUUID() };
    });
    const { text } = await http.request(
      `/v1/worlds/${world}/batches`,
      { commands },
      { authorization: `Bearer ${token}` },
    );
    const reply: unknown = JSON.parse(text);
    if (!isRecord(reply) || !isList(reply.items)) throw new Error(`A batch was answered ${text}`);
    remedies = reply.items
      .filter(isRecord)
      .map(({ status, code }) => (status === 200 ? undefined : remedyFor(String(code))));
    accepted += remedies.filter((remedy) => !remedy).length;
  }
  return accepted;
}

async function inBatches(http: Http, world: string, seconds: number): Promise<number> {
  await http.json('/v1/worlds', { id: world, ruleset: 'eldritch', seed: world });
  await createCharacters(await http.sender(world), CHARACTERS, 32);
  const tokens = await repeat(GAME_SERVERS, () =>
    http.json(`/v1/worlds/${world}/tokens`, { role: 'judge', name: 'A game server' }),
  );
  const [started, isOver] = [performance.now(), after(seconds)];
  const counts = await Promise.all(
    tokens.map(({ token }, index) =>
      gameServer(http, world, String(token), (index * CHARACTERS) / GAME_SERVERS, isOver),
    ),
  );
  return (counts.reduce((sum, count) => sum + count) * 1000) / (performance.now() - started);
}

/** Validates and decides each command, and keeps only the states, in memory. */
function withoutStorage(setup: WorldSetup<Ruleset>, seed: string): Send {
  const entries = new Map<string, Entry>();
  const entry = (stream: string) =>
    entries.get(stream) ?? setup.ruleset.modelOf(stream).entry(stream, 0, undefined);
  const [conditions, recordedAt] = [{ setup, dice: seededDice(seed) }, new Date().toISOString()];
  return (name, body) => {
    const call = readCall(setup.ruleset, OPERATOR, name, body);
    if (call instanceof Refusal) return Promise.resolve(call.code);
    const simulation = new Simulation(
      conditions,
      { entry, tagged: () => [] },
      { position: 0, time: 0 },
      recordedAt,
    );
    const decided = simulation.decide(call, { commandId: randomUUID(), actor: OPERATOR.id });
    for (const [stream, changed] of simulation.states.changed) entries.set(stream, changed);
    return Promise.resolve(decided instanceof Refusal ? decided.code : undefined);
  };
}

async function inProcess(send: Send, seconds: number): Promise<number> {
  await createCharacters(send, CHARACTERS, 10);
  return (
    await drive(
      inTurn(CHARACTERS, () => send),
      after(seconds),
    )
  ).perSecond;
}

/** Each run has new worlds, and the three take turns, after a long run of each that lets V8 compile them. */
export async function batches({ postgres, runs, seconds }: Bench): Promise<void> {
  const url = await postgres.createDatabase();
  const engine = await Engine.on(url);
  const { setup } = await engine.createWorld('rules');
  await engine.stop();
  const app = await startOn(url, 'command');
  const http = new Http(app.url);
  const emmett = await new Emmett(await postgres.createDatabase(), setup).migrate();

  const round = async (world: string, length: number) => ({
    ours: await inBatches(http, world, length),
    theirs: await inProcess(emmett.sender(world), length),
    limit: await inProcess(withoutStorage(setup, world), length),
  });
  await round('warm', 2 * seconds);
  const results = await repeat(runs, (run) => round(`w${run}`, seconds));
  const of = (side: 'ours' | 'theirs' | 'limit') => results.map((each) => each[side]);
  const beside = `Emmett in process: ${spread(of('theirs'), '/s')}`;
  report(
    'Over HTTP in batches, with tokens and keys',
    spread(of('ours'), '/s'),
    beside,
    atLeast(25, of('ours'), of('theirs')),
  );
  const lead = spread([median(of('limit')) / median(of('theirs'))], ' × Emmett');
  report('The limit: the same decider with no storage', spread(of('limit'), '/s'), lead);

  await Promise.all([http.close(), emmett.close()]);
  await app.stop();
}
