import { describe, expect, it } from '@jest/globals';
import { Refusal } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { ALL_PLAYS } from './plays.fixture.js';
import { games, type Play, type Step } from './random-play.fixture.js';
import { changeOf, checkAsIfAlwaysSo, picks, storyOf } from './retcon.fixture.js';

const GAMES = Number(process.env.RETCON_GAMES ?? 6);
const ROUNDS = 3;

function scripts(play: Play, pacing: string) {
  const retcons = fc.array(fc.array(picks, { minLength: 1, maxLength: 2 }), {
    minLength: ROUNDS,
    maxLength: ROUNDS,
  });
  const { options = [{}] } = play;
  return fc
    .sample(fc.tuple(games(play, 60), retcons), { seed: 20_260_101, numRuns: GAMES })
    .map(([steps, rounds], index) => ({
      choices: { seed: `game ${index}`, pacing, options: options[index % options.length] },
      steps,
      rounds,
    }));
}

function play(game: Tabletop, steps: readonly Step[]): Tabletop {
  for (const { name, body } of steps) game.attempt(name, body);
  return game;
}

describe.each(ALL_PLAYS.map((each, index) => [`${each.ruleset.id} ${index}`, each] as const))(
  'a retcon in %s',
  (_, plan) => {
    it.each(['instant', 'clocked'])(
      'leaves a world that is %s as if it had always been so',
      async (pacing) => {
        let corrected = 0;
        for (const { choices, steps, rounds } of scripts(plan, pacing)) {
          const game = play(new Tabletop(plan.ruleset, choices), steps);
          for (const [round, picked] of rounds.entries()) {
            const entries = await storyOf(game);
            const earlier = game.journal.entries.findLast(({ name }) => name === 'Retcon');
            const changes =
              earlier && picked[0][0] % 4 === 0
                ? [{ commandId: earlier.commandId, drop: true }]
                : picked.map((pick) => changeOf(entries, steps, pick));
            const report = await game.retcon({ changes, reason: 'A mistake', dropRefused: true });
            if (report instanceof Refusal) continue;
            corrected++;
            await checkAsIfAlwaysSo(
              game,
              choices,
              report.refused.map(({ commandId }) => commandId),
            );
            play(game, steps.slice(plan.opening.length).slice(round * 5, round * 5 + 5));
          }
        }
        expect(corrected).toBeGreaterThan(GAMES / 2);
      },
    );

    it('comes to the same with the journal of 0.1.0, which does not say what was read', async () => {
      for (const { choices, steps, rounds } of scripts(plan, 'clocked').slice(0, GAMES / 2)) {
        const [traced, untraced] = [0, 1].map(() => play(new Tabletop(plan.ruleset, choices), steps));
        untraced.journal.entries = untraced.journal.entries.map((entry) => ({ ...entry, traced: false }));
        untraced.journal.readings = [];
        const body = {
          changes: [changeOf(await storyOf(traced), steps, rounds[0][0])],
          reason: '.',
          dropRefused: true,
        };
        expect(await untraced.retcon(body)).toEqual(await traced.retcon(body));
        expect(untraced.log).toEqual(traced.log);
      }
    });
  },
);
