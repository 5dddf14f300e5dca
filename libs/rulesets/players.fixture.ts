import { CHARACTER, idIn, kindIn, type Ruleset } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { ALL_PLAYS } from './plays.fixture.js';
import { games, type Step } from './random-play.fixture.js';

export interface Script {
  /** Among those of its play, from 0. */
  readonly number: number;
  /** For `new Tabletop`. */
  readonly choices: { readonly seed: string; readonly pacing: string; readonly options: object };
  readonly opening: readonly Step[];
  readonly steps: readonly Step[];
}

export function playersCommands({ commands }: Ruleset): string[] {
  return [...commands.values()].filter(({ role }) => role === 'player').map(({ name }) => name);
}

/** Random games of a ruleset, so many from each of its plays, and the same ones every time. */
export function scriptsOf(ruleset: Ruleset, count: number, pacings: readonly string[]): Script[] {
  return ALL_PLAYS.filter((play) => play.ruleset === ruleset)
    .flatMap((play) => {
      const { opening, options = [{}] } = play;
      return fc.sample(games(play, 120), { seed: 20_260_101, numRuns: count }).map((steps, index) => ({
        number: index,
        choices: {
          seed: `game ${index}`,
          pacing: pacings[index % pacings.length],
          options: options[Math.floor(index / pacings.length) % options.length],
        },
        opening,
        steps: steps.slice(opening.length),
      }));
    })
    .sort((a, b) => a.number - b.number);
}

export function opened(ruleset: Ruleset, { choices, opening }: Script): Tabletop {
  const game = new Tabletop(ruleset, choices);
  for (const { name, body } of opening) game.send(name, body);
  return game;
}

export function castOf(game: Tabletop): string[] {
  const streams = game.aggregates().map(({ stream }) => stream);
  return streams.filter((stream) => kindIn(stream) === CHARACTER).map(idIn);
}

/** A step as a player would send it, without the fields that are the Judge's. */
export function asPlayer({ name, body: { rolls, dc, npcHelp, daylight, ...body } }: Step): Step {
  return { name, body };
}
