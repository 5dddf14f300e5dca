import { strict as assert } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import type { Caller } from '../caller.js';
import { CHARACTER, idIn, kindIn, streamOf } from '../kind.js';
import { StateRestored } from '../model/restoration.js';
import { Refusal } from '../refusal.js';
import { played, type PlayStep, type Script } from './script.js';
import { JUDGE, player, SPECTATOR, Tabletop } from './tabletop.js';

/** Text that no player may read, and the commands that would rightly reveal it. */
export interface Secret {
  readonly text: RegExp;
  readonly revealedBy?: readonly string[];
}

export function idsOf(kind: string, game: Tabletop): string[] {
  return game
    .aggregates()
    .flatMap(({ stream, state }) => (state && kindIn(stream) === kind ? idIn(stream) : []));
}

function views(game: Tabletop, caller: Caller) {
  return game.aggregates().map(({ stream }) => game.view({ name: kindIn(stream) }, idIn(stream), caller));
}

const everyPlayer = (game: Tabletop) => player(...idsOf(CHARACTER, game));

const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** Feeds count on this: they do not look for a change in another's sheet behind an event that is not public. */
function checkPublicChangesTold(game: Tabletop): void {
  const events = game.history(SPECTATOR);
  const kind = { name: CHARACTER };
  // They do look behind a restoration.
  const restored = new Set(
    game.log.flatMap(({ type, stream }) => (type === StateRestored.type ? stream : [])),
  );
  for (const id of idsOf(CHARACTER, game).filter((each) => !restored.has(streamOf(kind, each)))) {
    const own = events.filter(({ stream }) => stream === streamOf(kind, id));
    const told = new Map<string, unknown>([['id', id], ...own.flatMap(({ data }) => Object.entries(data))]);
    for (const [field, value] of Object.entries(game.view(kind, id, SPECTATOR) ?? {})) {
      const fault = `The ${field} of ${id} is public, and no event shown to everyone gave its present value.`;
      assert.deepEqual(plain(told.get(field)), plain(value), fault);
    }
  }
}

/** Each view fits its schema, and each event makes a whole sentence for every kind of reader. */
export function checkReadable(game: Tabletop): void {
  views(game, JUDGE);
  checkPublicChangesTold(game);
  for (const sentence of [JUDGE, everyPlayer(game), SPECTATOR].flatMap((caller) => game.story(caller))) {
    assert.match(sentence, /^\S.*[.!]$/s, `This is no whole sentence: ${sentence}`);
    assert.doesNotMatch(
      sentence,
      /undefined|\bnull\b|NaN|\[object| {2}/,
      `A word is missing from: ${sentence}`,
    );
  }
}

function split(step: PlayStep, degrees: readonly number[]): PlayStep[] {
  const { by } = step.body;
  if (step.command !== 'AdvanceTime' || typeof by !== 'number') return [step];
  const marks = [...degrees.toSorted((a, b) => a - b), 360].map((mark) => Math.floor((by * mark) / 360));
  return marks.map((mark, index) => ({ ...step, body: { by: mark - (marks[index - 1] ?? 0) } }));
}

/** The same events and dice come of cutting each advance at these `degrees`, out of 360. */
export function checkStepSize(script: Script, degrees: readonly number[]): void {
  const happenings = (steps: readonly PlayStep[]) =>
    played({ ...script, steps })
      .log.filter(({ type }) => type !== 'TimeAdvanced')
      .map(({ time, stream, version, type, data }) => plain({ time, stream, version, type, data }));
  const [ours = [], theirs = []] = [script.steps, script.steps.flatMap((step) => split(step, degrees))].map(
    happenings,
  );
  const at = [...ours, ...theirs].findIndex((_, index) => !isDeepStrictEqual(ours[index], theirs[index]));
  const both = [ours[at], theirs[at]].map((event) => JSON.stringify(event ?? null));
  assert(at < 0, `The events differ when time passes in other steps:\n${both.join('\n')}`);
}

/** There are odds for just the commands that are then accepted, and nothing that players are told holds the secret. */
export function checkOddsAndSecrets({ ruleset, choices, steps }: Script, secret?: Secret): void {
  const game = new Tabletop(ruleset, choices);
  const told: unknown[] = [];
  for (const { command, body, caller = JUDGE } of steps) {
    if (secret?.revealedBy?.includes(command)) continue;
    const hasOdds = ruleset.commands.get(command)?.odds && !body.rolls;
    const asPlayer = hasOdds && game.askOdds(command, body, everyPlayer(game));
    if (!(asPlayer instanceof Refusal)) told.push(asPlayer);
    const odds = hasOdds && game.askOdds(command, body, caller);
    const answer = game.attempt(command, body, caller);
    if (caller.role === 'player') told.push(answer);
    if (odds)
      assert.equal(odds instanceof Refusal, answer instanceof Refusal, `${command} and its odds disagree.`);
  }
  const players = everyPlayer(game);
  told.push(game.history(players), game.story(players), views(game, players));
  const [leak] = (secret && JSON.stringify(told).match(secret.text)) ?? [];
  assert.equal(leak, undefined, `Players can read the secret "${leak ?? ''}".`);
}
