import { describe, expect, it } from '@jest/globals';
import { Refusal, type Ruleset } from '@leyline/kernel';
import { Tabletop, type PlayStep } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { checkOddsAndSecrets, checkReadable, checkStepSize } from '../kernel/testing/check-play.js';
import { played } from '../kernel/testing/script.js';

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

export function asPlaySteps(steps: readonly Step[]): PlayStep[] {
  return steps.map(({ name, body }) => ({ command: name, body }));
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

    const scripts = (mostSteps: number) =>
      fc
        .tuple(games(play, mostSteps), choices)
        .map(([steps, world]) => ({ choices: world, steps: asPlaySteps(steps) }));

    it('keeps the world within its bounds, and tells each event in a sentence', () => {
      fc.assert(
        fc.property(scripts(80), (script) => {
          const game = played({ ruleset, ...script });
          play.check(game);
          checkReadable(game);
        }),
        RUNS,
      );
    });

    it('gives the same events and dice however each span of time is split', () => {
      const cuts = fc.array(between(0, 360), { minLength: 1, maxLength: 4 });
      fc.assert(
        fc.property(scripts(40), cuts, (script, degrees) => checkStepSize({ ruleset, ...script }, degrees)),
        RUNS,
      );
    });

    it('gives odds for just the commands that it then accepts, and keeps its secrets', () => {
      fc.assert(
        fc.property(scripts(40), (script) => checkOddsAndSecrets({ ruleset, ...script }, secret)),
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
    for (const name of ['SetClock', 'AmendRules', 'EraseCharacter'])
      unsent.delete(ruleset.commands.get(name)!);
    for (const type of [
      'StateRestored',
      'PartTaken',
      'CharacterErased',
      'CharacterLabelled',
      'PlaceLabelled',
    ])
      unseen.delete(type);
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
