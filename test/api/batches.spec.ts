import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { range, Simulation, UNFORESEEABLE } from '@leyline/kernel';
import { Config, JobTimes } from '@leyline/platform';
import { DatabaseUnavailable, newId, WorldLog } from '@leyline/store';
import { SendCommandHandler } from '../../libs/engine/commands/send-command.handler.js';
import { WorldWriter } from '../../libs/engine/writer/world-writer.js';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { JournalReader } from '../../libs/store/log/journal-reader.js';
import { eventually } from '../services/index.js';
import { problem } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { BARROW, barrowWorld, CEREMONY, corrupt, YEAR } from './barrow.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_LOG_LEVEL: 'silent' });
afterEach(() => void jest.restoreAllMocks());

const { append } = WorldLog.prototype;
const OUTAGE = new DatabaseUnavailable(new Error('A fault that this test put in'));

const item = (command: string, body: unknown, idempotencyKey?: string) => ({ command, body, idempotencyKey });
const points = (count: number, key?: string) => item('AdjustCorruption', corrupt('peasant', count), key);
const NOBODY = item('AdjustCorruption', corrupt('nobody'));
const ceremony = (character: string, key?: string) =>
  item('PerformCeremony', { ...CEREMONY, character }, key);

const attempt = (world: World, commands: unknown, more: object = {}, headers?: Record<string, string>) =>
  world.request('POST', '/batches', { body: { commands, ...more }, headers });
const send = (world: World, commands: unknown[], more: object = {}) =>
  world.post('/batches', { commands, ...more });
const ATOMIC = { atomic: true };

function latch() {
  let resolve!: () => void;
  return { promise: new Promise<void>((open) => (resolve = open)), resolve };
}

const told = ({ items }: any) => items.map(({ status, code }: any) => code ?? status);
const corruption = async (world: World) => (await world.get('/history/characters/peasant')).corruption;
const positionOf = async (world: World) => (await world.get()).position;

describe('a batch', () => {
  it('comes to what the same commands do one by one, with their events if it is asked', async () => {
    const commands = [
      item('CreateCharacter', { ...RA_RAMSES, name: 'Set' }),
      ceremony('set'),
      NOBODY,
      item('AdvanceTime', { by: { months: 2 } }),
      ceremony('ra-ramses'),
    ];
    const [world, twin] = [await barrowWorld(served.api), await barrowWorld(served.api)];
    const { position, items } = await send(world, commands, { events: true });
    const singly = [];
    for (const { command, body } of commands)
      singly.push({ status: 200, ...(await twin.attempt(command, body)).body });

    const plain = (replies: unknown) =>
      JSON.stringify(replies).replace(/"(commandId|recordedAt)":".*?"/g, '');
    expect(plain(items.map(({ status, ...rest }: any) => ({ status, ...rest })))).toBe(plain(singly));
    expect(position).toBe(await positionOf(twin));
    expect(await world.get('/history/verify')).toMatchObject({ ok: true });
  });

  it('takes a thousand commands from a token, in a few commits and with no look-up of keys', async () => {
    const world = await barrowWorld(served.api);
    const judge = await world.as('judge');
    await judge.send('AdjustCorruption', corrupt('ra-ramses'));
    const spies = [jest.spyOn(WorldLog.prototype, 'append'), jest.spyOn(JournalReader.prototype, 'withKeys')];
    const commands = range(1, 1000).map((key) => points(1, `key ${key}`));
    const { items, position } = await send(judge, commands);

    expect(spies.map(({ mock }) => mock.calls.length)).toEqual([4, 0]);
    expect(items[999]).toEqual({
      status: 200,
      commandId: expect.any(String),
      position,
      time: 0,
      result: expect.any(Object),
    });
    expect(await corruption(world)).toBe(1000);
  });

  it('counts each command against the token’s rate, of which it may borrow one second', async () => {
    const world = await barrowWorld(served.api);
    const judge = await world.as('judge');
    jest.replaceProperty(served.app.nest.get(Config), 'LEYLINE_RATE_LIMIT', 2);
    const commands = range(1, 5).map(() => points(1));
    expect(await problem(attempt(await world.as('judge'), commands, ATOMIC))).toBe('413 too-large');
    const [reply, next] = [await send(judge, commands), await judge.request('GET', '')];
    expect([told(reply), await problem(next)]).toEqual([
      [200, 200, 200, 200, 'too-many-requests'],
      '429 too-many-requests',
    ]);
    expect(told(await send(world, commands))).toEqual(commands.map(() => 200));
  });

  it('lets each bad command fail alone, and names the fault', async () => {
    const world = await barrowWorld(served.api);
    const reply = await send(world, [
      points(1),
      7,
      { ...points(1), idempotency_key: 'misspelt' },
      points(1, ''),
      item('Fly', {}),
      item('AdjustCorruption', { ...corrupt('peasant'), reason: '\0' }),
      { command: 'CancelAdvance' },
      points(2),
    ]);
    expect(reply.items.map(({ status, errors }: any) => errors?.[0].path ?? status)).toEqual([
      ...[200, 'commands.1', 'commands.2.idempotency_key', 'commands.3.idempotencyKey'],
      ...[404, 'reason', 422, 200],
    ]);
    expect(await corruption(world)).toBe(3);
    expect(await send(world, [NOBODY])).toMatchObject({ position: reply.position });
    expect(await send(world, [])).toEqual({ position: reply.position, items: [] });
    for (const commands of [undefined, {}, range(0, 1000).map(() => points(1))])
      expect(await problem(attempt(world, commands))).toBe('400 invalid-request');
  });

  it.each(['refused', 'lost', 'written without an answer'])(
    'records each command once and in order, though a commit is %s with the next already decided',
    async (fate) => {
      const world = await barrowWorld(served.api);
      await world.send('AdjustCorruption', corrupt('ra-ramses'));
      let followers = 0;
      jest.spyOn(WorldLog.prototype, 'append').mockImplementation(async function (
        this: WorldLog,
        commit,
        follows,
      ) {
        if (!follows || ++followers > 1) return append.call(this, commit, follows);
        if (fate === 'refused') return append.call(this, { ...commit, expectedRevision: -1 }, follows);
        await (fate === 'lost' ? follows : append.call(this, commit, follows));
        throw OUTAGE;
      });
      const { items } = await send(
        world,
        range(1, 800).map(() => points(1)),
      );
      const positions = items.map(({ position }: any) => position);

      expect(followers).toBeGreaterThan(1);
      expect(positions).toEqual([...new Set<number>(positions)].sort((a, b) => a - b));
      expect([await corruption(world), await positionOf(world)]).toEqual([800, positions[799]]);
      expect(await world.get('/history/verify')).toMatchObject({ ok: true });
    },
  );

  it('answers a key that an earlier part of it has used, while that part is still being written', async () => {
    const world = await barrowWorld(served.api);
    await world.send('AdjustCorruption', corrupt('ra-ramses'));
    const { items } = await send(
      world,
      range(0, 39).map((index) => points(1, `key ${index % 20}`)),
    );
    expect(items.slice(20)).toEqual(items.slice(0, 20));
    expect(await corruption(world)).toBe(20);
  });

  it('has only the command fail that breaks the commit', async () => {
    const world = await barrowWorld(served.api);
    jest.spyOn(WorldLog.prototype, 'append').mockImplementation(async function (this: WorldLog, commit) {
      if (commit.journal?.entries?.some(({ key }) => key === 'bad')) throw new Error('Put in by this test');
      return append.call(this, commit);
    });
    const reply = await send(world, [points(1), points(2), points(4, 'bad'), points(8), points(16)]);
    expect(told(reply)).toEqual([200, 200, 'internal-error', 200, 200]);
    expect(await corruption(world)).toBe(27);
  });

  it('holds each command to its caller’s rights, and keeps a hidden place unnamed', async () => {
    const world = await barrowWorld(served.api);
    await world.send('CreatePlace', { ...BARROW, name: 'Crypt', hidden: true });
    await world.send('Reside', { character: 'ra-ramses', place: 'crypt' });
    const commands = [
      points(1),
      ceremony('peasant'),
      item('PerformCeremony', { ...CEREMONY, rolls: { ceremony: [20] } }),
      ceremony('ra-ramses', 'rite'),
      item('LeavePlace', { character: 'ra-ramses' }, 'leave'),
    ];
    const player = await world.as('player', 'ra-ramses');
    const [first, again] = [
      await attempt(player, commands, { events: true }),
      await attempt(player, commands, { events: true }),
    ];
    expect(told(first.body)).toEqual(['forbidden', 'forbidden', 'forbidden', 200, 200]);
    expect(first.text).not.toMatch(/crypt/i);
    expect(again.body).toEqual(first.body);
    expect(await problem(attempt(await world.as('spectator'), commands))).toBe('403 forbidden');
  });

  it('has its commands in the journal one by one, to be undone or corrected', async () => {
    const world = await barrowWorld(served.api);
    const { items } = await send(world, [points(1), points(2), points(4)], ATOMIC);
    const [first, , last] = items.map(({ commandId }: any) => commandId);
    const reply = await send(world, [
      item('UndoCommand', { commandId: last, reason: 'A slip' }),
      points(8),
      item('Retcon', { changes: [{ commandId: first, drop: true }], reason: 'A slip' }),
      points(16),
    ]);
    expect(told(reply)).toEqual([200, 200, 200, 200]);
    expect(await corruption(world)).toBe(26);
    const journal = (await world.get('/history/commands?command=AdjustCorruption')).items;
    expect(journal.map(({ status }: any) => status)).toEqual([
      'dropped',
      'stands',
      'undone',
      'stands',
      'stands',
    ]);
  });

  it('decides nothing after an advance that has become a job, until it is sent again', async () => {
    const world = await barrowWorld(served.api);
    const commands = [points(1, 'a'), item('AdvanceTime', { by: { years: 1 } }, 'b'), points(2, 'c')];
    const patience = jest.replaceProperty(served.app.nest.get(JobTimes), 'patience', 0);
    const answered = latch();
    shortenChunks((due) => due === YEAR && answered.promise);
    const early = await send(world, commands);
    answered.resolve();
    patience.restore();
    expect(told(early)).toEqual([200, 202, 'not-reached']);
    expect(early.items[1].job).toMatchObject({ kind: 'advance', state: 'running' });

    const { items } = await send(world, commands);
    expect(items.map(({ time }: any) => time)).toEqual([0, YEAR, YEAR]);
    expect(await corruption(world)).toBe(3);
  });

  it('gives no more events once its reply has 10,000', async () => {
    const world = await barrowWorld(served.api);
    const fall = item('AdjustCorruption', corrupt('peasant', 300), 'fall');
    const { items } = await send(world, Array(1000).fill(fall), { events: true });
    const whole = Math.ceil(10_000 / items[0].events.length);
    expect(whole).toBeLessThan(1000);
    expect(items.map(({ status, events }: any) => [status, events?.length])).toEqual(
      range(1, 1000).map((number) => [200, number <= whole ? items[0].events.length : undefined]),
    );
  });

  it('lets in a command that comes during its undos before the last of them', async () => {
    const world = await barrowWorld(served.api);
    const other = await world.as('judge');
    const { items } = await send(world, [points(1), points(1), points(1), points(1)]);
    const [released, commits] = [latch(), jest.spyOn(WorldLog.prototype, 'append')];
    commits.mockImplementationOnce(async function (this: WorldLog, commit) {
      await released.promise;
      return append.call(this, commit);
    });
    const undos = items
      .toReversed()
      .map(({ commandId }: any) => item('UndoCommand', { commandId, reason: 'No' }));
    const undoing = send(world, undos);
    await eventually(() => expect(commits).toHaveBeenCalled());
    const queued = jest.spyOn(WorldWriter.prototype, 'submitAll');
    const lone = other.send('CreateCharacter', { ...RA_RAMSES, name: 'Set' });
    await eventually(() => expect(queued).toHaveBeenCalled());
    released.resolve();

    expect(told(await undoing)).toEqual([200, 200, 200, 200]);
    expect((await lone).position).toBeLessThan((await undoing).items[2].position);
  });

  it('takes turns with another token, and is turned away whole by a full queue', async () => {
    const world = await barrowWorld(served.api);
    const other = await world.as('judge');
    const released = latch();
    const commits = jest.spyOn(WorldLog.prototype, 'append');
    commits.mockImplementationOnce(async function (this: WorldLog, commit) {
      await released.promise;
      return append.call(this, commit);
    });
    const first = world.send('AdjustCorruption', corrupt('peasant'));
    await eventually(() => expect(commits).toHaveBeenCalled());

    const queued = jest.spyOn(WorldWriter.prototype, 'submitAll');
    const flood = send(
      world,
      range(1, 999)
        .map(() => item('LeavePlace', { character: 'ra-ramses' }))
        .with(0, points(1))
        .with(1, points(1)),
    );
    await eventually(() => expect(queued).toHaveBeenCalledTimes(1));
    const lone = other.send('AdjustCorruption', corrupt('peasant'));
    await eventually(() => expect(queued).toHaveBeenCalledTimes(2));
    expect(told(await send(world, [points(1), points(1)]))).toEqual([
      'too-many-requests',
      'too-many-requests',
    ]);
    released.resolve();

    const [, { items }, { position }] = await Promise.all([first, flood, lone]);
    expect([items[0].position < position, position < items[1].position]).toEqual([true, true]);
  });
});

describe('the keys of a batch', () => {
  it('are those of single commands, however much of it is recorded already', async () => {
    const world = await barrowWorld(served.api);
    const single = await world.send('AdjustCorruption', corrupt('peasant', 2), { 'idempotency-key': 'b' });
    const commands = [points(1, 'a'), points(2, 'b'), points(1, 'a'), points(4, 'a'), points(8, 'c')];
    const first = await send(world, commands, { events: true });

    expect(told(first)).toEqual([200, 200, 200, 'idempotency-key-reused', 200]);
    expect([first.items[1], first.items[2]]).toEqual([{ status: 200, ...single }, first.items[0]]);
    expect(await send(world, commands, { events: true })).toEqual(first);
    const again = await world.send('AdjustCorruption', corrupt('peasant', 8), { 'idempotency-key': 'c' });
    expect({ status: 200, ...again }).toEqual(first.items[4]);
    expect(await corruption(world)).toBe(11);
  });

  it('can be given as one header, which a refusal does not use up', async () => {
    const world = await barrowWorld(served.api);
    const keyed = (commands: unknown[]) => attempt(world, commands, ATOMIC, { 'idempotency-key': 'whole' });
    expect(await problem(keyed([points(1), NOBODY]))).toBe('404 not-found');
    const [first, again] = await Promise.all([keyed([points(1), points(1)]), keyed([points(1), points(1)])]);
    expect([told(first.body), again.body]).toEqual([[200, 200], first.body]);
    expect(await problem(keyed([points(1), points(1), points(1)]))).toBe('409 idempotency-key-reused');
    expect(await corruption(world)).toBe(2);
  });

  it.each([{}, ATOMIC])('are not needed when a commit succeeds unheard, with %j', async (options) => {
    const world = await barrowWorld(served.api);
    jest.spyOn(WorldLog.prototype, 'append').mockImplementationOnce(async function (this: WorldLog, commit) {
      await append.call(this, commit);
      throw OUTAGE;
    });
    // Decided a second time, this would pass, and after the command that it came before.
    const early = options === ATOMIC ? [] : [ceremony('set')];
    const reply = await send(
      world,
      [...early, item('CreateCharacter', { ...RA_RAMSES, name: 'Set' }), points(1)],
      options,
    );
    expect(told(reply)).toEqual([...early.map(() => 'not-found'), 200, 200]);
    expect([await positionOf(world), await corruption(world)]).toEqual([reply.position, 1]);
  });

  it('cause no refusal when commands come again under their old ids, as from Kafka', async () => {
    const world = await barrowWorld(served.api);
    const handler = served.app.nest.get(SendCommandHandler);
    const received = jest.spyOn(handler, 'execute');
    const blindness = { character: 'peasant', kind: 'blind', reason: 'A flash' };
    const imposed = await world.send('ImposeCondition', blindness, { 'idempotency-key': 'a' });
    const set = { ...RA_RAMSES, id: 'set' };
    const created = await world.send('CreateCharacter', set, { 'idempotency-key': 'b' });
    const cured = await world.send('CureCondition', blindness, { 'idempotency-key': 'c' });
    const [imposing, creating, curing] = received.mock.calls.map(([command]) => command);

    // It would be refused if the repeat before it took effect.
    const fresh = { ...imposing, idempotencyKey: 'd', commandId: newId() };
    const replies = await Promise.all(
      [imposing, fresh, creating, curing].map((each) => handler.execute(each)),
    );
    expect(replies).toMatchObject([imposed, { position: cured.position + 1 }, created, cured]);
  });

  it('let it be finished in order after an outage', async () => {
    const world = await barrowWorld(served.api);
    const commands = [
      points(1, 'a'),
      item('RevealSeed', {}, 'b'),
      points(2, 'c'),
      item('AdvanceTime', { by: 1 }, 'd'),
    ];
    const commits = jest
      .spyOn(WorldLog.prototype, 'append')
      .mockImplementationOnce(append)
      .mockRejectedValue(OUTAGE);
    expect(told(await send(world, commands))).toEqual([200, 'unavailable', 'unavailable', 'unavailable']);
    commits.mockRestore();
    expect(told(await send(world, commands))).toEqual([200, 200, 200, 200]);
    expect(await corruption(world)).toBe(3);
  });
});

describe('an atomic batch', () => {
  it.each([
    ['404 not-found', NOBODY],
    ['404 not-found', item('Fly', {})],
    ['409 idempotency-key-reused', points(2, 'a')],
    ['400 invalid-request', item('AdvanceTime', { by: 1 })],
    ['400 invalid-request', item('RevealSeed', {})],
    ['400 invalid-request', item('EraseCharacter', { character: 'peasant', reason: 'Asked' })],
  ])('records nothing, and uses no key, if one command gets %s: %j', async (expected, bad) => {
    const world = await barrowWorld(served.api);
    const before = await positionOf(world);
    const answer = await attempt(world, [points(1, 'a'), ceremony('ra-ramses'), bad, points(1)], ATOMIC);
    expect([await problem(answer), answer.body.index, await positionOf(world)]).toEqual([
      expected,
      2,
      before,
    ]);
    expect(told(await send(world, [points(4, 'a'), points(4, 'a')], ATOMIC))).toEqual([200, 200]);
    expect(await corruption(world)).toBe(4);
  });

  it('leaves alone the commands that share its commit, and records no tick of a running clock', async () => {
    const world = await barrowWorld(served.api);
    const { position } = await world.send('SetClock', { rate: 1000 });
    await eventually(async () => (await world.get('/clock')).time > 0);
    expect(await problem(attempt(world, [points(1), NOBODY], ATOMIC))).toBe('404 not-found');
    expect(await positionOf(world)).toBe(position);

    const refused = (key: number) => attempt(world, [points(9, `${key}`), NOBODY], ATOMIC);
    const kept = (key: number) => send(world, [points(1, `${key}`), points(1)], ATOMIC);
    const replies = await Promise.all(
      range(1, 5).map(async (key) => (await Promise.all([refused(key), kept(key)]))[1]),
    );
    for (const { items } of replies)
      expect([items[0].time > 0, items[1].time]).toEqual([true, items[0].time]);
    expect(await corruption(world)).toBe(10);
    expect(await world.get('/history/verify')).toMatchObject({ ok: true });
  });
});

describe('a player’s atomic batch', () => {
  const reside = (character: string) => item('Reside', { character, place: 'barrow' });

  async function party(choices: object = {}) {
    const world = await barrowWorld(served.api, choices);
    await world.send('CreateCharacter', { ...RA_RAMSES, name: 'Set' });
    return { world, player: await world.as('player', 'ra-ramses', 'set', 'peasant') };
  }

  it('has a party move, give consent and throw together', async () => {
    const { player } = await party();
    const assisted = item('PerformCeremony', { ...CEREMONY, assistants: ['set'] });
    const offer = item('OfferAssistance', { character: 'set', lead: 'ra-ramses' });
    for (const commands of [
      [reside('set'), reside('peasant'), offer, assisted],
      [ceremony('ra-ramses', 'a'), ceremony('set'), ceremony('ra-ramses', 'a')],
    ])
      expect(told(await send(player, commands, ATOMIC))).toEqual(commands.map(() => 200));
  });

  it('is refused in the same words whatever the dice would show, and so takes back no throw', async () => {
    const [answers, outcomes] = [new Set<string>(), new Set<string>()];
    for (const seed of 'abcdefgh') {
      const { world, player } = await party({ seed });
      const before = await positionOf(world);
      const probes = [
        item('PurifyStigma', { character: 'ra-ramses' }),
        ceremony('peasant'),
        ceremony('set', 'a'),
      ];
      const refused = [];
      for (const probe of probes)
        refused.push((await attempt(player, [ceremony('ra-ramses', 'a'), probe], ATOMIC)).body);
      expect(refused.map(({ index, code }) => `${index} ${code}`)).toEqual([
        '1 depends-on-chance',
        '1 not-a-ceremonialist',
        '1 idempotency-key-reused',
      ]);
      expect(await positionOf(world)).toBe(before);
      answers.add(JSON.stringify(refused));
      outcomes.add((await player.send('PerformCeremony', CEREMONY)).result.outcome);
    }
    expect([answers.size, outcomes.size > 1]).toEqual([1, true]);
  });

  it('keeps a throw that prevents a later command in a way that was not foreseen, and says so again', async () => {
    const { world, player } = await party();
    const commands = [ceremony('ra-ramses', 'a'), ceremony('peasant', 'b')];
    const blind = jest.spyOn(Simulation.prototype, 'foresee').mockReturnValue(UNFORESEEABLE);
    const first = await send(player, commands, ATOMIC);
    blind.mockRestore();
    expect([told(first), await positionOf(world)]).toEqual([[200, 'not-a-ceremonialist'], first.position]);
    expect(await send(player, commands, ATOMIC)).toEqual(first);
  });

  it('does not decide again a command that a throw prevented, when its commit succeeds unheard', async () => {
    const { world, player } = await party();
    jest.spyOn(Simulation.prototype, 'foresee').mockReturnValue(UNFORESEEABLE);
    jest.spyOn(WorldLog.prototype, 'append').mockImplementationOnce(async function (this: WorldLog, commit) {
      await append.call(this, commit);
      throw OUTAGE;
    });
    const reply = await send(player, [ceremony('ra-ramses'), ceremony('peasant'), ceremony('set')], ATOMIC);
    expect([told(reply), await positionOf(world)]).toEqual([
      [200, 'not-a-ceremonialist', 200],
      reply.position,
    ]);
  });

  it('does not tell a hidden place from nowhere', async () => {
    const answers = [];
    for (const isInCrypt of [true, false]) {
      const { world, player } = await party();
      await world.send('CreatePlace', { ...BARROW, name: 'Crypt', hidden: true });
      if (isInCrypt) await world.send('Reside', { character: 'set', place: 'crypt' });
      for (const first of [reside('set'), item('LeavePlace', { character: 'set' })])
        answers.push((await attempt(player, [first, ceremony('set'), ceremony('peasant')], ATOMIC)).body);
    }
    expect(answers[0]).toMatchObject({ index: 2, code: 'not-a-ceremonialist' });
    expect(answers).toEqual(range(1, 4).map(() => answers[0]));
  });
});
