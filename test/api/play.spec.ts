import { afterAll, afterEach, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { SendCommand } from '@leyline/engine';
import { HIDDEN_TAG, OPERATOR, Refusal, Replay, restoredVersion, type Entry } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import { Worlds } from '@leyline/platform';
import { RULESETS } from '@leyline/rulesets';
import { CommandBus } from '@nestjs/cqrs';
import fc from 'fast-check';
import { Writers } from '../../libs/engine/writer/writers.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { between, games, type Step } from '../../libs/rulesets/random-play.fixture.js';
import { changeOf, picks, storyOf } from '../../libs/rulesets/retcon.fixture.js';
import { eventually, startQuickPostgres, type Postgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { finished, pagesOf } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { shortenChunks } from './chunks.fixture.js';
import { serve, type Served } from './serve.fixture.js';

// Each run plays a whole game against the database, so shrinking one would take minutes.
const RUNS = { seed: 20_260_102, numRuns: 2, endOnFailure: true };

const RETCONS = { minLength: 5, maxLength: 5 };

const PLAYED = new Set(PLAYS.map(({ ruleset }) => ruleset.id));

const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));
const isAdvance = ({ name }: Step) => name === 'AdvanceTime';

function happenings(log: readonly any[]) {
  const story = log.filter(({ stream }) => stream !== 'world');
  return asJson(
    story.map(({ time, stream, version, type, data }) => ({ time, stream, version, type, data })),
  );
}

it('has a play for every ruleset', () => {
  expect([...RULESETS.keys()].filter((id) => !PLAYED.has(id))).toEqual([]);
});

describeWith(['postgres'], 'random play through the engine', () => {
  let postgres: Postgres;
  let one: Served, two: Served;

  beforeAll(async () => {
    postgres = await startQuickPostgres();
    one = await serve({ DATABASE_URL: postgres.url });
    two = await serve({ DATABASE_URL: postgres.url });
  });
  afterEach(() => void jest.restoreAllMocks());
  afterAll(async () => {
    await Promise.all([one.stop(), two.stop()]);
    await postgres.stop();
  });

  const known = ({ id }: World) => one.app.nest.get(Worlds).get(id);

  /** What the first instance's writer would decide its next command on. */
  async function liveEntries(world: World, streams: string[]): Promise<Entry[]> {
    const { committer } = one.app.nest.get(Writers).of(await known(world));
    return committer.transact(async (batch) => {
      await batch.load(streams);
      return streams.map((stream) => batch.simulation.entry(stream));
    });
  }

  /** Play is too short to come to a snapshot by itself. */
  async function takeSnapshots(world: World): Promise<void> {
    const { log } = await known(world);
    const snapshots = await liveEntries(world, [
      ...new Set((await world.events()).map(({ stream }) => stream)),
    ]);
    const head = await log.head();
    const { stateVersion } = log.ruleset;
    await log.append({ expectedRevision: head.revision, head, stateVersion, snapshots });
  }

  async function expectAllToAgree(world: World): Promise<void> {
    const { log, rules: history } = await known(world);
    const rules = await history.at((await log.head()).position);
    const events = await world.events();
    const points = events.map((event) => ({ ...event, version: restoredVersion(event) ?? 0 }));
    const replay = new Replay(rules.ruleset, [], points);
    for (const event of events) replay.apply(event);
    const entries = replay.entries().sort((a, b) => (a.stream < b.stream ? -1 : 1));
    const streams = entries.map(({ stream }) => stream);

    expect(asJson(await liveEntries(world, streams))).toEqual(asJson(entries));
    const loaded = await log.load(streams);
    expect(asJson(loaded.map(({ entry }) => entry))).toEqual(asJson(entries));
    expect(loaded.some(({ snapshotVersion }) => snapshotVersion > 0)).toBe(true);

    const timers = entries.flatMap(({ stream, due }) => (due === null ? [] : { stream, due }));
    const indexed = await log.dueTimers(0, Number.MAX_SAFE_INTEGER, 10_000);
    expect(indexed.timers).toEqual(timers.sort((a, b) => a.due - b.due));
    for (const tag of new Set([HIDDEN_TAG, ...entries.flatMap(({ tags }) => tags)])) {
      const tagged = entries.filter(({ tags }) => tags.includes(tag)).map(({ stream }) => stream);
      expect((await log.tagged(tag)).sort()).toEqual(tagged);
    }

    for (const { model, collection } of rules.ruleset.readables) {
      const played = entries.filter(({ stream }) => rules.ruleset.modelOf(stream) === model);
      const views = [...model.catalogue.values(), ...played.flatMap(({ state }) => state ?? [])]
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .map((state) => collection.view(state, rules));
      expect((await pagesOf(world, `/${collection.path}?limit=1000`)).flat()).toEqual(asJson(views));
      // A sorted list walks the facet's index, where a stale entry would show a row twice.
      for (const { name } of collection.facets.filter(
        ({ sortable }) => sortable && model.catalogue.size === 0,
      )) {
        expect((await world.get(`/${collection.path}?sort=${name}&limit=1000`)).items).toHaveLength(
          views.length,
        );
      }
    }
  }

  const CASES = PLAYS.flatMap((play) =>
    ['instant', 'clocked'].map((pacing) => ({ play, pacing, id: play.ruleset.id })),
  );

  describe.each(CASES)('of $id in a world that is $pacing', ({ play, pacing, id }) => {
    const choices = fc
      .constantFrom(...(play.options ?? [{}]))
      .map((options) => ({ ruleset: id, seed: 'play', pacing, options }));
    const longGames = games(play, 50).filter((steps) => steps.length >= play.opening.length + 30);

    it('has live state = replay = snapshot and tail = read model, with two instances writing', () =>
      fc.assert(
        fc.asyncProperty(longGames, choices, async (steps, choice) => {
          const world = await one.api.createWorld(choice);
          const table = new Tabletop(play.ruleset, choice);
          for (const [index, { name, body }] of steps.entries()) {
            const instance = index % 5 < 3 ? one : two;
            const told = (await finished(instance.api.world(world.id), name, body)).body;
            const expected = table.attempt(name, body);
            expect([name, told.code ?? told.result]).toEqual([
              name,
              expected instanceof Refusal ? expected.code : asJson(expected.result),
            ]);
            if (index === steps.length - 15) await takeSnapshots(world);
          }
          expect(happenings(await world.events())).toEqual(happenings(table.log));
          await expectAllToAgree(world);

          await world.post('/read-model/rebuild');
          await eventually(async () => (await world.get('/read-model')).rebuild === null);
          // A rebuild throws them away.
          await takeSnapshots(world);
          await expectAllToAgree(world);
        }),
        RUNS,
      ));

    it('makes each retcon as Tabletop does, and can undo the last', () =>
      fc.assert(
        fc.asyncProperty(longGames, choices, fc.array(picks, RETCONS), async (steps, choice, picked) => {
          const world = await one.api.createWorld(choice);
          const table = new Tabletop(play.ruleset, choice);
          const realIds = new Map<string, string>();
          const inReal = (value: unknown) =>
            JSON.parse(JSON.stringify(value).replace(/command-\d+/g, (id) => realIds.get(id) ?? id));
          const states = async () => {
            const streams = table.aggregates().map(({ stream }) => stream);
            const entries = await liveEntries(world, streams);
            return asJson([(await world.get('/clock')).time, entries.flatMap(({ state }) => state ?? [])]);
          };
          for (const [index, { name, body }] of steps.entries()) {
            const { commandId } = (await finished(world, name, body)).body;
            if (!(table.attempt(name, body) instanceof Refusal))
              realIds.set(table.journal.entries.at(-1)!.commandId, commandId);
            if (index === steps.length - 25) await takeSnapshots(world);
          }

          let last: { commandId: string; before: unknown } | undefined;
          for (const [index, pick] of picked.entries()) {
            const body = {
              changes: [changeOf(await storyOf(table), steps, pick)],
              reason: '.',
              dropRefused: true,
            };
            const before = await states();
            const told = (await finished((index % 2 ? one : two).api.world(world.id), 'Retcon', inReal(body)))
              .body;
            const expected = await table.retcon(body);
            expect(told.code).toBe(expected instanceof Refusal ? expected.code : undefined);
            if (expected instanceof Refusal) continue;
            realIds.set(
              table.journal.entries.findLast(({ name }) => name === 'Retcon')!.commandId,
              told.commandId,
            );
            expected.added.forEach((id, at) => realIds.set(id, told.result.added[at]));
            expect(told.result).toEqual(inReal(expected));
            last = { commandId: told.commandId, before };
          }
          expect(happenings(await world.events())).toEqual(inReal(happenings(table.log)));
          await expectAllToAgree(world);

          await world.send('UndoCommand', { commandId: last!.commandId, reason: '.' });
          expect(await states()).toEqual(last!.before);
          await expectAllToAgree(world);
        }),
        { ...RUNS, numRuns: Number(process.env.RETCON_GAMES ?? 1) },
      ));

    it('gives the same events and dice however each span is split, and however commands are batched', () =>
      fc.assert(
        fc.asyncProperty(longGames, choices, between(1, 359), async (steps, choice, degrees) => {
          const world = await one.api.createWorld(choice);
          const table = new Tabletop(play.ruleset, choice);
          const visit = { caller: OPERATOR, world: await known(world) };
          const queued: Promise<unknown>[] = [];
          for (const step of steps) {
            const { name, body } = step;
            table.attempt(name, body);
            if (!isAdvance(step)) {
              queued.push(one.app.nest.get(CommandBus).execute(new SendCommand(visit, name, body)));
              continue;
            }
            const part = Math.floor((body.by * degrees) / 360);
            for (const by of [part, body.by - part]) await finished(world, name, { by });
          }
          await Promise.all(queued);
          expect(happenings(await world.events())).toEqual(happenings(table.log));
        }),
        RUNS,
      ));

    it('gives the same events and dice when each chunk is decided while the last is written', () =>
      fc.assert(
        fc.asyncProperty(longGames, choices, async (steps, choice) => {
          const world = await one.api.createWorld(choice);
          const table = new Tabletop(play.ruleset, choice);
          const restore = shortenChunks(() => undefined);
          for (const { name, body } of steps) {
            table.attempt(name, body);
            await finished(world, name, body);
          }
          restore();
          expect(happenings(await world.events())).toEqual(happenings(table.log));
        }),
        { ...RUNS, numRuns: 1 },
      ));

    it('gives the same events and dice for a command between chunks as for one between advances', async () => {
      await fc.assert(
        fc.asyncProperty(longGames, choices, async (steps, choice) => {
          const world = await one.api.createWorld(choice);
          const visit = { caller: OPERATOR, world: await known(world) };
          const commands = steps.filter((step) => !isAdvance(step));
          const span = steps.filter(isAdvance).reduce((sum, { body }) => sum + body.by, 0);
          const table = new Tabletop(play.ruleset, choice);
          for (const { name, body } of commands.splice(0, play.opening.length + 10)) {
            await world.attempt(name, body);
            table.attempt(name, body);
          }

          // A command that is queued during one chunk is decided before the next.
          const sent: { step: Step; answer: Promise<any> }[] = [];
          const restore = shortenChunks((due) => {
            for (const step of due === undefined ? [] : commands.splice(0, 3)) {
              const command = new SendCommand(visit, step.name, step.body);
              sent.push({ step, answer: one.app.nest.get(CommandBus).execute(command) });
            }
            if (commands.length === 0) restore();
          });
          await finished(world, 'AdvanceTime', { to: span });
          restore();

          let interleaved = false;
          for (const { step, answer } of sent) {
            const reply = await answer;
            if (reply instanceof Refusal) continue;
            table.send('AdvanceTime', { to: reply.time });
            table.send(step.name, step.body);
            interleaved ||= reply.time < span;
          }
          table.send('AdvanceTime', { to: span });
          expect(happenings(await world.events())).toEqual(happenings(table.log));
          // A game with no second chunk does not count. Where acts resolve at once, a ruleset may never have one.
          fc.pre(interleaved || pacing === 'instant');
        }),
        { ...RUNS, maxSkipsPerRun: 10 },
      );
    });
  });
});
