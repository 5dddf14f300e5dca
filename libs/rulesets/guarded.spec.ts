import { describe, expect, it } from '@jest/globals';
import { faultsOf, guarded, idIn } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { RULESETS } from './index.js';
import { ALL_PLAYS } from './plays.fixture.js';
import { games } from './random-play.fixture.js';

// A ruleset that extends one of ours is checked and guarded whole, so ours must stand both.

it.each([...RULESETS.values()])('$id has no fault', (ruleset) => {
  expect(faultsOf(ruleset)).toEqual([]);
});

describe.each(['instant', 'clocked'])('behind a guard, in a world that is %s', (pacing) => {
  it.each(ALL_PLAYS.map((play, index) => [play.ruleset.id, index, play] as const))(
    '%s (%i) plays as it does without',
    (_, __, play) => {
      const behind = guarded(play.ruleset, (fault) => {
        throw fault;
      });
      for (const steps of fc.sample(games(play, 150), { seed: 20_260_101, numRuns: 2 })) {
        const [one, other] = [behind, play.ruleset].map((ruleset) => {
          const game = new Tabletop(ruleset, { pacing });
          const answers = steps.map(({ name, body }) => [game.askOdds(name, body), game.attempt(name, body)]);
          const views = game
            .aggregates()
            .map(({ stream }) => game.view(ruleset.modelOf(stream).kind, idIn(stream)));
          return JSON.stringify([answers, views, game.story()]);
        });
        expect(one).toBe(other);
      }
    },
  );
});
