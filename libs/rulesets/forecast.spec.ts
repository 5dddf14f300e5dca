import { describe, expect, it } from '@jest/globals';
import { CHARACTER, DAY, idIn, kindIn } from '@leyline/kernel';
import { checkForecasts, forecastOf, Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { ALL_PLAYS, PLAYS } from './plays.fixture.js';
import { games } from './random-play.fixture.js';

const GAMES = Number(process.env.FORECAST_GAMES ?? 3);
const STEPS_BETWEEN = 7;

describe.each(ALL_PLAYS.map((each, index) => [`${each.ruleset.id} ${index}`, each] as const))(
  'a forecast in %s',
  (_, play) => {
    it.each(['instant', 'clocked'])('follows all that matters in a world that is %s', async (pacing) => {
      const { ruleset, opening, options = [{}] } = play;
      let leftOut = 0;
      for (const [index, steps] of fc
        .sample(games(play, 70), { seed: 20_260_101, numRuns: GAMES })
        .entries()) {
        const game = new Tabletop(ruleset, {
          seed: `game ${index}`,
          pacing,
          options: options[index % options.length],
        });
        for (const [at, { name, body }] of steps.entries()) {
          game.attempt(name, body);
          if (at < opening.length || at % STEPS_BETWEEN > 0) continue;
          const coming = at % 3 === 0 ? steps.slice(at + 1, at + 4) : [];
          const commands = coming.map((step) => ({ command: step.name, body: step.body }));
          const sizes = await checkForecasts(game, { commands, by: { days: at % 2 ? 2 : 400 }, runs: 3 });
          for (const size of sizes.values()) if (size < sizes.size) leftOut++;
        }
      }
      expect(leftOut).toBeGreaterThan(0);
    });
  },
);

it.each(PLAYS.map((play) => [play.ruleset.id, play] as const))(
  'a forecast in %s gives a point for each gauge and step, and the same again for its seed',
  async (_, play) => {
    const game = new Tabletop(play.ruleset);
    const [steps] = fc.sample(games(play, 40), { seed: 1, numRuns: 1 });
    for (const { name, body } of steps) game.attempt(name, body);
    const { gauges, collection } = play.ruleset.modelOf(CHARACTER);
    const fields = ['level', ...gauges.map(({ name }) => name)].filter((name) =>
      ['integer', 'number'].includes(collection!.schema.properties[name]?.type),
    );
    const { stream } = game.aggregates().find((entry) => kindIn(entry.stream) === CHARACTER)!;
    const watch = fields.map((name) => `characters/${idIn(stream)}/${name}`);
    const body = { by: { days: 30 }, steps: 3, runs: 20, seed: 'again', watch };

    const forecast: any = await forecastOf(game, body);
    const point = (days: number) =>
      expect.objectContaining({ time: game.time + days * DAY, mean: expect.any(Number) });
    expect(forecast.series).toEqual(watch.map((each) => ({ watch: each, points: [10, 20, 30].map(point) })));
    expect(await forecastOf(game, body)).toEqual(forecast);
  },
);
