import { describe, expect, it } from '@jest/globals';
import { AnyCharacter, CHARACTER, idIn, kindIn, Refusal, wordKey, type WorldEvent } from '@leyline/kernel';
import { player, SPECTATOR, Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { ownMark, stringsIn, thingMark, withMarks } from './marked-play.fixture.js';
import { ALL_PLAYS } from './plays.fixture.js';
import { games, type Play, type Step } from './random-play.fixture.js';

const GAMES = 4;
const PLACEHOLDER = /^\[erased( \d+)?\]$/;

/** Fields of free text that the rules also fill with words of their own, such as a default name. */
const FILLED_BY_RULES = /\.(reason|name|subject|victim|note|by|description)$/;

function sampled(play: Play): { steps: Step[]; start: () => Tabletop }[] {
  const { ruleset, options = [{}] } = play;
  return fc.sample(games(play, 100), { seed: 15, numRuns: GAMES }).map((plain, index) => {
    const steps = withMarks(ruleset, plain);
    const choices = { pacing: index % 2 ? 'clocked' : 'instant', options: options[index % options.length] };
    function start() {
      const game = new Tabletop(ruleset, choices);
      for (const { name, body } of steps) game.attempt(name, body);
      return game;
    }
    return { steps, start };
  });
}

const charactersOf = (game: Tabletop) =>
  game.aggregates().flatMap(({ stream }) => (kindIn(stream) === CHARACTER ? idIn(stream) : []));

function allText(game: Tabletop): [string, string][] {
  const { log, journal } = game;
  return [
    ...log.flatMap(({ type, data }) => stringsIn(data, type)),
    ...journal.entries.flatMap(({ name, body, result }) => stringsIn({ body, result }, name)),
    ...stringsIn([journal.notes, journal.readings], 'journal'),
    ...stringsIn(game.aggregates(), 'state'),
    ...stringsIn(game.story(), 'story'),
  ];
}

/** Where a character's text is left, but for the things that have passed into another's history. */
function leaks(game: Tabletop, id: string): string[] {
  const has = (text: string, mark: string) => text.toLowerCase().includes(mark.toLowerCase());
  const passedOn = game.log
    .filter(({ stream }) => stream !== `character/${id}` && kindIn(stream) !== 'activity')
    .flatMap(({ data }) => stringsIn(data).map(([, text]) => text.toLowerCase()))
    .filter((text) => has(text, thingMark(id)));
  const isLeak = ([path, text]: [string, string]) =>
    has(text, ownMark(id)) ||
    (has(text, thingMark(id)) &&
      !/tags$/.test(path) &&
      !passedOn.some((each) => has(text, each) || has(text, wordKey(each))));
  return [
    ...new Set(
      allText(game)
        .filter(isLeak)
        .map(([path]) => path),
    ),
  ];
}

/** The paths at which an erasure changed anything but marked text into a placeholder. */
function overreach(before: any, after: any, path: string): string[] {
  if (path.endsWith('.labels')) return [];
  if (typeof before === 'object' && before !== null)
    return Object.keys(before).flatMap((key) =>
      overreach(before[key], after[key], Array.isArray(before) ? path : `${path}.${key}`),
    );
  const isErased = PLACEHOLDER.test(after) && (/Zq/.test(before) || FILLED_BY_RULES.test(path));
  return before === after || isErased ? [] : [path];
}

describe.each(ALL_PLAYS.map((play, index) => [`${play.ruleset.id} (${index})`, play] as const))(
  'erasure after random play of %s',
  (_, play) => {
    it('leaves none of the text, all of the numbers and words of the rules, and the others as they were', async () => {
      for (const { start } of sampled(play)) {
        const game = start();
        for (const id of charactersOf(game)) {
          expect(leaks(game, id)).toContain('CharacterCreated.name');
          const [log, entries] = [[...game.log], [...game.journal.entries]];
          await game.erase(id);
          expect(leaks(game, id)).toEqual([]);
          expect([
            ...log.flatMap((event, at) => overreach(event.data, game.log[at]!.data, event.type)),
            ...entries.flatMap((entry, at) => overreach(entry, game.journal.entries[at], entry.name)),
          ]).toEqual([]);
          const isOthers = ({ stream }: WorldEvent) => kindIn(stream) === CHARACTER && idIn(stream) !== id;
          expect(game.log.slice(0, log.length).filter(isOthers)).toEqual(log.filter(isOthers));
          expect(game.view(AnyCharacter, id, player(id))).toMatchObject({
            name: '[erased]',
            labels: {},
            retired: true,
          });
          expect(game.history(SPECTATOR).at(-1)).toMatchObject({
            type: 'CharacterErased',
            data: { name: '[erased]' },
          });
        }
      }
    });

    it('lets a retcon decide everything again as it would have, and brings nothing back', async () => {
      for (const { start } of sampled(play).slice(0, 2)) {
        const [game, twin] = [start(), start()];
        const [id = ''] = charactersOf(game);
        await game.erase(id);
        twin.attempt('RetireCharacter', { character: id, reason: 'Left' });
        const before = game.journal.entries[0]!.commandId;
        const shift = {
          changes: [{ before, command: 'AdvanceTime', body: { by: 1 } }],
          reason: 'Later',
          dropRefused: true,
        };
        const refusedIn = async (each: Tabletop) => {
          const report = await each.retcon(shift);
          return report instanceof Refusal
            ? report
            : report.refused.map(({ commandId, code }) => [commandId, code]);
        };
        expect(await refusedIn(game)).toEqual(await refusedIn(twin));
        expect(leaks(game, id)).toEqual([]);
        for (const other of charactersOf(game).slice(1))
          expect(game.view(AnyCharacter, other)).toEqual(twin.view(AnyCharacter, other));
      }
    });
  },
);
