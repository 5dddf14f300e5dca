import { describe, expect, it } from '@jest/globals';
import { CHARACTER, idIn, kindIn, Refusal, type Ruleset } from '@leyline/kernel';
import { JUDGE, player, SPECTATOR, Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';

/** A command for the Judge to send. Some are refused, as in play. */
export interface Step {
  readonly name: string;
  readonly body: any;
}

export type Move = fc.WeightedArbitrary<Step>;

/** How to play one ruleset at random. */
export interface Play {
  readonly ruleset: Ruleset;
  /** Sets the scene. Each of these must be accepted. */
  readonly opening: readonly Step[];
  readonly moves: readonly Move[];
  /** World options to play under, each in turn. */
  readonly options?: readonly object[];
  /** Text that no player may read, and the commands that would rightly reveal it. */
  readonly secret?: { readonly text: RegExp; readonly revealedBy: readonly string[] };
  /** Events too rare for random play to reach. Tests with given dice must. */
  readonly rareEvents?: readonly string[];
  /** For one of several plays of a ruleset: whether it is this one that must reach a command or an event. */
  covers?(name: string): boolean;
  /** What must hold of the world after any play, such as that no resource is negative. */
  check(game: Tabletop): void;
}

export const between = (min: number, max: number) => fc.integer({ min, max });

export const sometimes = <T>(value: fc.Arbitrary<T>) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });

export function move(weight: number, name: string, fields: Record<string, fc.Arbitrary<unknown>>): Move {
  const arbitrary = fc.record(fields).map((body): Step => ({ name, body: JSON.parse(JSON.stringify(body)) }));
  return { weight, arbitrary };
}

/** AdvanceTime by a number of seconds, which a test can split. */
export function passing(weight: number, ...seconds: fc.Arbitrary<number>[]): Move {
  return move(weight, 'AdvanceTime', { by: fc.oneof(...seconds) });
}

/** Whole games: the opening, then random steps. */
export function games({ opening, moves }: Play, mostSteps: number): fc.Arbitrary<Step[]> {
  const steps = fc.array(fc.noBias(fc.oneof(...moves)), { maxLength: mostSteps, size: 'max' });
  return steps.map((random) => [...opening, ...random]);
}

const SEED = 20_260_101;
const RUNS = { seed: SEED, numRuns: 12 };
const ODD_CALENDAR = { daysPerWeek: 11, daysPerMonth: 29, daysPerSeason: 97, daysPerYear: 365 };

function played({ ruleset }: Play, steps: readonly Step[], choices: object): Tabletop {
  const game = new Tabletop(ruleset, choices);
  for (const { name, body } of steps) game.attempt(name, body);
  return game;
}

function happenings({ log }: Tabletop) {
  return log
    .filter(({ type }) => type !== 'TimeAdvanced')
    .map(({ time, stream, version, type, data }) => ({ time, stream, version, type, data }));
}

function split(step: Step, degrees: readonly number[]): Step[] {
  if (step.name !== 'AdvanceTime') return [step];
  const marks = [0, ...degrees.toSorted((a, b) => a - b), 360].map((mark) =>
    Math.floor((step.body.by * mark) / 360),
  );
  return marks.slice(1).map((mark, index) => ({ ...step, body: { by: mark - marks[index] } }));
}

function views(game: Tabletop, caller = JUDGE) {
  const { ruleset } = game.rules;
  return game.aggregates().map(({ stream }) => game.view(ruleset.modelOf(stream).kind, idIn(stream), caller));
}

function everyPlayer(game: Tabletop) {
  const streams = game.aggregates().map(({ stream }) => stream);
  return player(...streams.filter((stream) => kindIn(stream) === CHARACTER).map(idIn));
}

/** Feeds count on this: they do not look for a change in another's sheet behind an event that is not public. */
function expectPublicChangesTold(game: Tabletop): void {
  const events = game.history(SPECTATOR);
  for (const { stream } of game.aggregates().filter(({ stream }) => kindIn(stream) === CHARACTER)) {
    const told = events.filter((event) => event.stream === stream).map(({ data }) => data);
    expect(Object.assign({ id: idIn(stream) }, ...told)).toMatchObject({
      ...game.view({ name: CHARACTER }, idIn(stream), SPECTATOR),
    });
  }
}

/**
 * The properties of every ruleset. `Tabletop` itself fails on a rule that throws, on an event, result or
 * view that breaks its schema, and on a state that differs from its replay.
 */
export function describeRandomPlay(play: Play): void {
  const { ruleset, secret, rareEvents = [], options: optionSets = [{}], covers = () => true } = play;

  describe.each(['instant', 'clocked'])(`random ${ruleset.id} play in a world that is %s`, (pacing) => {
    const choices = fc.record({
      pacing: fc.constant(pacing),
      options: fc.constantFrom(...optionSets),
      calendar: fc.constantFrom({}, ODD_CALENDAR),
    });

    it('keeps the world within its bounds, and tells each event in a sentence', () => {
      fc.assert(
        fc.property(games(play, 80), choices, (steps, world) => {
          const game = played(play, steps, world);
          play.check(game);
          views(game);
          expectPublicChangesTold(game);
          for (const sentence of [JUDGE, everyPlayer(game), SPECTATOR].flatMap((who) => game.story(who))) {
            expect(sentence).toMatch(/^\S.*[.!]$/s);
            expect(sentence).not.toMatch(/undefined|\bnull\b|NaN|\[object| {2}/);
          }
        }),
        RUNS,
      );
    });

    it('gives the same events and dice however each span of time is split', () => {
      const cuts = fc.array(between(0, 360), { minLength: 1, maxLength: 4 });
      fc.assert(
        fc.property(games(play, 40), choices, cuts, (steps, world, degrees) => {
          const inParts = steps.flatMap((step) => split(step, degrees));
          expect(happenings(played(play, inParts, world))).toEqual(happenings(played(play, steps, world)));
        }),
        RUNS,
      );
    });

    it('gives odds for just the commands that it then accepts, and keeps its secrets', () => {
      fc.assert(
        fc.property(games(play, 40), choices, (steps, world) => {
          const game = new Tabletop(ruleset, world);
          const told: unknown[] = [];
          for (const { name, body } of steps.filter((step) => !secret?.revealedBy.includes(step.name))) {
            const { rolls, ...unrolled } = body;
            if (!ruleset.commands.get(name)?.odds || rolls) {
              game.attempt(name, body);
              continue;
            }
            const asPlayer = game.askOdds(name, unrolled, everyPlayer(game));
            if (!(asPlayer instanceof Refusal)) told.push(asPlayer);
            const [odds, answer] = [game.askOdds(name, unrolled), game.attempt(name, unrolled)];
            expect([name, odds instanceof Refusal]).toEqual([name, answer instanceof Refusal]);
          }
          const players = everyPlayer(game);
          told.push(game.history(players), game.story(players), views(game, players));
          if (secret) expect(JSON.stringify(told)).not.toMatch(secret.text);
        }),
        RUNS,
      );
    });
  });

  it(`random ${ruleset.id} play has every command accepted, and reaches every kind of event`, () => {
    const unsent = new Set(
      [...ruleset.commands.values()].filter((each) => 'decide' in each || 'begin' in each),
    );
    const kinds = [...ruleset.models.values()].filter(
      ({ kind }) => !['world', 'rules', 'activity', 'roster'].includes(kind.name),
    );
    const unseen = new Set(kinds.flatMap(({ events }) => events.map(({ type }) => type)));
    // The engine's tests cover what the kernel adds to every ruleset.
    for (const name of ['SetClock', 'AmendRules']) unsent.delete(ruleset.commands.get(name)!);
    for (const type of ['StateRestored', 'CharacterLabelled', 'PlaceLabelled']) unseen.delete(type);
    fc.sample(games(play, 120), { seed: SEED, numRuns: 80 }).forEach((steps, index) => {
      const game = new Tabletop(ruleset, {
        seed: `game ${index}`,
        pacing: index % 2 ? 'clocked' : 'instant',
        options: optionSets[Math.floor(index / 2) % optionSets.length],
      });
      steps.forEach(({ name, body }, step) => {
        const answer = step < play.opening.length ? game.send(name, body) : game.attempt(name, body);
        if (!(answer instanceof Refusal)) unsent.delete(ruleset.commands.get(name)!);
      });
      for (const { type } of game.log) unseen.delete(type);
    });
    expect([...unsent].map(({ name }) => name).filter(covers)).toEqual([]);
    expect([...unseen].filter((type) => covers(type) && !rareEvents.includes(type))).toEqual([]);
  });
}
