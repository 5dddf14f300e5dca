import { describe, expect, it } from '@jest/globals';
import { kindIn } from '@leyline/kernel';
import fc from 'fast-check';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { between, move, type Move, type Play } from '../../libs/rulesets/random-play.fixture.js';
import { eventually } from '../services/index.js';
import { finished } from './answers.fixture.js';
import type { World } from './api.fixture.js';
import { campaign, corrupt, Listener, RA, undo } from './history.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

/** The views of one caller, of which it reads again only those that an event names. */
class Copy {
  private views = new Map<string, unknown>();
  private position = 0;

  constructor(
    private readonly caller: World,
    /** By kind. */
    private readonly paths: ReadonlyMap<string, string>,
  ) {}

  async start(): Promise<void> {
    ({ position: this.position } = await this.caller.get());
    this.views = await this.fresh([...this.paths.keys()]);
  }

  async catchUp(): Promise<void> {
    const { headers, body } = await this.caller.request(
      'GET',
      `/history/events?limit=1000&after=${this.position}`,
    );
    this.position = body.next ?? Number(headers.get('leyline-position'));
    for (const named of new Set<string>(
      body.items.flatMap(({ stream, affects = [] }) => [stream, ...affects]),
    )) {
      const [kind, id] = named.split('/');
      if (!this.paths.has(kind)) continue;
      const answer = await this.caller.request(
        'GET',
        `/${this.paths.get(kind)}/${id}?minPosition=${this.position}`,
      );
      if (answer.status === 404) this.views.delete(named);
      else this.views.set(named, answer.body);
    }
    if (body.next !== null) await this.catchUp();
  }

  async expectFresh(kinds: readonly string[]): Promise<void> {
    const held = [...this.views].filter(([stream]) => kinds.includes(kindIn(stream)));
    expect(Object.fromEntries(held)).toEqual(Object.fromEntries(await this.fresh(kinds)));
  }

  private async fresh(kinds: readonly string[]): Promise<Map<string, unknown>> {
    const views = new Map<string, unknown>();
    for (const kind of kinds) {
      const { items } = await this.caller.get(
        `/${this.paths.get(kind)}?limit=1000&minPosition=${this.position}`,
      );
      for (const view of items) views.set(`${kind}/${view.id}`, view);
    }
    return views;
  }
}

/** What changes who can see what: comings, public changes, and where there are places, hidden ones. */
function upheavals({ ruleset, opening }: Play, cast: string[]): Move[] {
  const sheet = opening.find(({ name }) => name === 'CreateCharacter')!.body;
  const character = fc.constantFrom(...cast);
  const place = fc.constantFrom('pit', 'oubliette');
  return [
    {
      weight: 2,
      arbitrary: fc
        .constantFrom(...cast.slice(-2))
        .map((id) => ({ name: 'CreateCharacter', body: { ...sheet, id } })),
    },
    move(2, 'UpdateCharacter', {
      character,
      name: fc.constantFrom('Ann', 'Bob'),
      reason: fc.constant('Renamed'),
    }),
    move(3, 'CreatePlace', { id: place, name: place, area: between(1, 99), hidden: fc.boolean() }),
    move(3, 'RevealPlace', { place }),
    move(4, 'Reside', { character: fc.constant(cast[0]), place }),
  ].filter(({ arbitrary }) => ruleset.commands.has(fc.sample(arbitrary, { seed: 0, numRuns: 1 })[0].name));
}

it.each(PLAYS)(
  'in $ruleset.id, a listener that reads again only what its events name is never stale',
  async (play) => {
    const { ruleset, opening, moves } = play;
    const judge = await served.api.createWorld({ ruleset: ruleset.id });
    for (const { name, body } of opening) await judge.send(name, body);
    const cast = [...(await judge.read('/characters')).items.map(({ id }) => id), 'newcomer', 'stranger'];
    const paths = new Map(
      ruleset.readables.map(({ model, collection }) => [model.kind.name, collection.path]),
    );
    const callers = [judge, await judge.as('player', cast[0], 'newcomer'), await judge.as('spectator')];
    const copies = callers.map((caller) => new Copy(caller, paths));
    await Promise.all(copies.map((copy) => copy.start()));
    const listen = (kinds: string[]) =>
      Promise.all(copies.map((copy) => copy.catchUp().then(() => copy.expectFresh(kinds))));

    const turn = fc.record({
      step: fc.oneof(fc.oneof(...moves), fc.oneof(...upheavals(play, cast))),
      undoes: fc.constantFrom(0, 0, 0, 1, 2),
      listens: fc.constantFrom(false, true),
    });
    const standing: any[] = [];
    for (const { step, undoes, listens } of fc.sample(fc.noBias(turn), { seed: 20_260_103, numRuns: 50 })) {
      for (const command of standing.splice(standing.length - Math.min(undoes, standing.length)).reverse())
        await undo(judge, command);
      const { status, body } = await finished(judge, step.name, step.body);
      if (status === 200) standing.push(body);
      // The book's spells are hundreds, so they are compared only at the end.
      if (listens) await listen([...paths.keys()].filter((kind) => kind !== 'spell'));
    }
    await listen([...paths.keys()]);
    expect((await callers[2].get('/history/events?type=StateRestored')).items).not.toEqual([]);
  },
);

describe('a player', () => {
  /** What the caller hears, of any aggregate, while something is done. */
  async function heard(caller: World, act: () => Promise<unknown>, filter = ''): Promise<any[]> {
    const { position } = await caller.get();
    await act();
    const { items } = await caller.get(`/history/events?sentences=true&after=${position}${filter}`);
    return items.filter(({ stream }) => stream !== 'world');
  }

  it('hears that an undo changed or removed another’s character, and of no private change', async () => {
    const world = await campaign(served.api);
    const player = await world.as('player', 'balbus');
    const created = await world.send('CreateCharacter', { ...RA_RAMSES, id: 'twin' });
    const raised = await world.send('UpdateCharacter', { character: 'twin', level: 3, reason: 'Secretly' });
    const corrupted = await corrupt(world, 1, 'twin');
    const restored = (toVersion: number, { commandId }: any) => [
      expect.objectContaining({
        stream: 'character/twin',
        type: 'StateRestored',
        data: { toVersion, commandId },
      }),
    ];
    expect(await heard(player, () => undo(world, corrupted))).toEqual([]);
    expect(await heard(player, () => undo(world, raised))).toEqual(restored(created.events.length, raised));
    expect(await heard(player, () => undo(world, created))).toEqual(restored(0, created));
  });

  it('hears nothing of a hidden place that comes, changes and goes', async () => {
    const world = await campaign(served.api);
    const news = await heard(await world.as('player', 'balbus'), async () => {
      const created = await world.send('CreatePlace', { name: 'Pit', area: 5, hidden: true });
      await undo(world, await world.send('Reside', { character: 'balbus', place: 'pit' }));
      await undo(world, created);
    });
    expect(news).toEqual([]);
  });

  it('hears that a hidden place changed their sheet, and no filter tells how', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    const player = await world.as('player', 'ra-ramses');
    await world.send('AdvanceTime', { by: { days: 1 } });
    const news = await heard(player, () => world.send('LeavePlace', RA));
    expect(news).toEqual([
      expect.objectContaining({ stream: 'character/ra-ramses', type: 'ViewChanged', data: {} }),
    ]);
    expect(JSON.stringify(news)).not.toMatch(/barrow|resid|left/i);
    expect((await player.get('/history/events?type=ResidenceEnded')).items).toEqual([]);
    expect((await player.get('/history/events?type=ViewChanged&sentences=true')).items).toEqual(news);
  });

  it('who follows their own character hears when its place is revealed, and hidden again', async () => {
    const world = await campaign(served.api, {}, { hidden: true });
    const feed = await Listener.open(await world.as('player', 'ra-ramses'), '?stream=character/ra-ramses');
    const revealed = await world.send('RevealPlace', { place: 'barrow' });
    await eventually(() => expect(feed.events).toHaveLength(1));
    await undo(world, revealed);
    const about = { stream: 'place/barrow', affects: ['character/ra-ramses'] };
    await eventually(() =>
      expect(feed.events).toMatchObject([
        { ...about, type: 'PlaceRevealed' },
        { ...about, type: 'StateRestored', data: { toVersion: 0 } },
      ]),
    );
    await feed.close();
  });
});
