import { strict as assert } from 'node:assert';
import { schemaOf } from '../input/body.js';
import { CHARACTER } from '../kind.js';
import type { EventData } from '../model/event.js';
import { PACINGS } from '../model/settings.js';
import { range } from '../model/table-rows.js';
import { Refusal } from '../refusal.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { DAY, HOUR } from '../time/calendar.js';
import { ownValue } from '../records.js';
import { checkForecasts } from './check-forecasts.js';
import { checkOddsAndSecrets, checkReadable, checkStepSize, idsOf, type Secret } from './check-play.js';
import { changeOf, checkAsIfAlwaysSo, storyOf } from './check-retcon.js';
import { BodyMaker } from './random-body.js';
import { Random } from './random.js';
import type { PlayStep, Script } from './script.js';
import { player, Tabletop } from './tabletop.js';

export interface RandomPlay {
  /** Begins each game. Each of these must be accepted. */
  readonly opening: readonly PlayStep[];
  /** By command: fields to put in place of those that are made up. Half of all commands are one of these. */
  readonly moves?: Readonly<Record<string, (random: Random) => EventData>>;
  /** World options to play under, each in turn. */
  readonly options?: readonly object[];
  readonly secret?: Secret;
  /** Throws unless all is well after a game, such as that no resource is negative. */
  check?(game: Tabletop): void;
  /** By default, 8. They are of each pacing in turn. */
  readonly games?: number;
  /** In each game, after the opening. By default, 40. */
  readonly steps?: number;
  readonly seed?: string;
}

const RETCONS = 2;
const ERASURES = 2;

function nextStep(game: Tabletop, { moves = {} }: RandomPlay, random: Random): PlayStep {
  if (random.oneIn(5))
    return {
      command: 'AdvanceTime',
      body: { by: random.integer(0, random.pick([60, HOUR, DAY, 40 * DAY])) },
    };
  const { commands, definition } = game.setup.ruleset;
  const favoured = Object.keys(moves);
  const all = [...definition.commands.map(({ name }) => name), 'InterruptActivity'];
  const command = random.pick(favoured.length > 0 && random.oneIn(2) ? favoured : all);
  const signature = commands.get(command);
  assert(signature, `moves names ${command}, which is no command.`);
  const made = new BodyMaker(game, random).object(schemaOf(signature.body));
  const body = { ...made, ...ownValue(moves, command)?.(random) };
  const cast = idsOf(CHARACTER, game);
  if (signature.role === 'judge' || body.rolls || cast.length === 0 || random.oneIn(2))
    return { command, body };
  // For a player, a rule that reads another's secret too soon throws.
  const character = cast.find((id) => id === body.character) ?? random.pick(cast);
  return { command, body, caller: player(character) };
}

async function checkRetcons(game: Tabletop, { choices, steps }: Script, random: Random): Promise<void> {
  for (let round = 0; round < RETCONS; round++) {
    const change = changeOf(
      await storyOf(game),
      steps,
      range(1, 3).map(() => random.integer(0, 9999)),
    );
    const report = await game.retcon({ changes: [change], reason: 'A mistake', dropRefused: true });
    if (report instanceof Refusal) continue;
    await checkAsIfAlwaysSo(
      game,
      choices,
      report.refused.map(({ commandId }) => commandId),
    );
  }
}

/**
 * Plays seeded games of commands that it makes up from their schemas, and throws at the first fault, with the game that
 * shows it. It gives the commands that no game had accepted, and so that it has not tested.
 */
export async function checkRandomPlay(
  ruleset: Ruleset,
  play: RandomPlay,
): Promise<{ neverAccepted: string[] }> {
  const { opening, options = [{}], secret, games = 8, steps: length = 40, seed = 'random play' } = play;
  const neverAccepted = new Set(ruleset.definition.commands.map(({ name }) => name));
  for (const index of range(0, games - 1)) {
    const choices = {
      seed: `${seed} ${index}`,
      pacing: PACINGS[index % PACINGS.length],
      options: options[Math.floor(index / PACINGS.length) % options.length],
    };
    const random = new Random(choices.seed);
    const steps: PlayStep[] = [];
    const script = { ruleset, choices, steps };
    try {
      const game = new Tabletop(ruleset, choices);
      while (steps.length < opening.length + length) {
        const given = opening[steps.length];
        const step = given ?? nextStep(game, play, random);
        steps.push(step);
        const answer = game[given ? 'send' : 'attempt'](step.command, step.body, step.caller);
        if (!(answer instanceof Refusal)) neverAccepted.delete(step.command);
      }
      play.check?.(game);
      checkReadable(game);
      checkStepSize(script, [random.integer(0, 360), random.integer(0, 360)]);
      checkOddsAndSecrets(script, secret);
      await checkForecasts(game, { by: { days: random.pick([2, 60]) }, runs: 2 });
      await checkRetcons(game, script, random);
      for (const id of idsOf(CHARACTER, game).slice(0, ERASURES)) await game.erase(id);
      checkReadable(game);
    } catch (cause) {
      const fault = cause instanceof Error ? cause.message : String(cause);
      const sent = steps.map(
        ({ command, body, caller }) =>
          `  ${command} ${JSON.stringify(body)}${caller ? ` as ${caller.id}` : ''}`,
      );
      throw new Error(`${fault}\n\nIn a Tabletop of ${JSON.stringify(choices)}, after:\n${sent.join('\n')}`, {
        cause,
      });
    }
  }
  return { neverAccepted: [...neverAccepted] };
}
