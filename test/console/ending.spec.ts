import { expect, it } from '@jest/globals';
import { headlineOf } from '@leyline/client';
import { presentedCommand, Refusal, takesTime } from '@leyline/kernel';
import { JUDGE, player } from '@leyline/kernel/testing';
import { RULESETS } from '@leyline/rulesets';
import { asPlayer, castOf, opened, scriptsOf } from '../../libs/rulesets/players.fixture.js';
import { endingIn } from '../../apps/console/commands/ending.js';

const GAMES_A_PLAY = 12;

/** An inspection's event says what is known of the item, and not whether that is new. */
const NOT_TOLD = ['IdentifyItem'];

it.each([...RULESETS.values()])(
  'the events of a timed act in $id give the headline of its result',
  (ruleset) => {
    const faults = new Set<string>();
    let compared = 0;
    for (const script of scriptsOf(ruleset, GAMES_A_PLAY, ['instant'])) {
      const game = opened(ruleset, script);
      script.steps.forEach((step, index) => {
        const actor = castOf(game).find((id) => id === step.body.character);
        const caller = actor && index % 2 === 0 ? player(actor) : JUDGE;
        const { name, body } = caller === JUDGE ? step : asPlayer(step);
        const answer = game.attempt(name, body, caller);
        const command = ruleset.commands.get(name)!;
        if (answer instanceof Refusal || !takesTime(command)) return;

        const { headlines } = presentedCommand(command, ruleset);
        const { headline, result } = endingIn(answer.events, { headlines, result: command.result });
        const wanted = NOT_TOLD.includes(name) ? 'Finished' : headlineOf({ headlines }, answer.result).text;
        if (headline.text !== wanted) faults.add(`${name}: “${headline.text}” for “${wanted}”`);
        for (const [key, value] of Object.entries(result))
          if (JSON.stringify(value) !== JSON.stringify(answer.result[key]))
            faults.add(`${name}: another ${key}`);
        compared += 1;
      });
    }
    expect([...faults]).toEqual([]);
    expect(compared).toBeGreaterThan(20);
  },
);
