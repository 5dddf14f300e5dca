import { strict as assert } from 'node:assert';
import { Simulation } from '../decision/simulation.js';
import type { States } from '../decision/states.js';
import type { DiceSource } from '../dice.js';
import { diceOfRun } from '../forecast/dice.js';
import { Memo } from '../forecast/memo.js';
import { readConsidered, type Question } from '../forecast/question.js';
import { withRun } from '../forecast/run.js';
import { Scope } from '../forecast/scope.js';
import { range } from '../model/table-rows.js';
import { Refusal } from '../refusal.js';
import { secondsIn, type Span } from '../time/calendar.js';
import { advanceTarget, AdvanceTime } from '../world/advance-time.js';
import { storedWorldOf } from './forecast.js';
import { JUDGE, type Tabletop } from './tabletop.js';

const ORIGIN = { commandId: 'forecast', actor: 'forecast' };

/** One run in the plainest way: in a single simulation, with every timer of the world. */
function runWhole(
  game: Tabletop,
  { calls, span }: Pick<Question, 'calls' | 'span'>,
  dice: DiceSource,
): Simulation {
  const { setup, time } = game;
  const stored = new Map(game.aggregates().map((entry) => [entry.stream, entry]));
  const states: States = {
    entry: (stream) => stored.get(stream) ?? setup.ruleset.modelOf(stream).entry(stream, 0, undefined),
    tagged: (tag) => [...stored.values()].flatMap(({ stream, tags }) => (tags.includes(tag) ? stream : [])),
  };
  const simulation = new Simulation(
    { setup, dice },
    states,
    { position: 0, time },
    '2000-01-01T00:00:00.000Z',
  );
  const passTo = (to: number | Refusal) => {
    const due = { timers: [], more: false, unindexed: [...stored.keys()] };
    if (!(to instanceof Refusal)) simulation.advance({ from: simulation.time, to }, due).run(ORIGIN);
  };
  for (const stream of stored.keys()) {
    const { state } = simulation.entry(stream);
    if (state) simulation.act(ORIGIN, (world) => setup.ruleset.modelOf(stream).reroll(state, world));
  }
  for (const call of calls) {
    if (call.body instanceof AdvanceTime)
      passTo(advanceTarget(call.body, simulation.time, simulation.rules.calendar));
    else simulation.decide(call, ORIGIN);
  }
  passTo(simulation.time + span);
  return simulation;
}

/**
 * Tests a ruleset's `changedBy`. Each aggregate that has a view is followed alone, as a forecast would follow it, and
 * must end every run just as it does when the whole world is simulated with the same dice. Commands that no forecast
 * can play are left out. It gives how many aggregates each was followed with, by stream.
 */
export async function checkForecasts(
  game: Tabletop,
  {
    commands = [],
    by,
    runs,
  }: { commands?: readonly { command: string; body: object }[]; by: Span; runs: number },
): Promise<Map<string, number>> {
  const { setup, time } = game;
  const calls = commands.flatMap((each, index) => {
    const call = readConsidered(setup.ruleset, JUDGE, each, index);
    return call instanceof Refusal ? [] : call;
  });
  const question = { calls, span: secondsIn(by, setup.periods) };
  const wholes = range(1, runs).map((run) => {
    const dice = diceOfRun('check', run);
    return { dice, whole: runWhole(game, question, dice) };
  });
  const stored = storedWorldOf(game);
  const sizes = new Map<string, number>();
  for (const { stream } of game.aggregates()) {
    if (!setup.ruleset.modelOf(stream).collection) continue;
    const scope = await Scope.around([stream], setup.ruleset, stored);
    const start = { setup, scope, memo: new Memo(scope), time, pause: () => Promise.resolve() };
    for (const { dice, whole } of wholes) {
      const alone = await withRun(start, dice, async (run) => {
        for (const call of calls) await run.send(call);
        await run.passTo(run.time + question.span);
        return run.states.entry(stream);
      });
      const plain = (entry: unknown): unknown => JSON.parse(JSON.stringify(entry));
      assert.deepEqual(plain(alone), plain(whole.entry(stream)));
    }
    sizes.set(stream, [...scope.followed.values()].filter(({ state }) => state).length);
  }
  return sizes;
}
