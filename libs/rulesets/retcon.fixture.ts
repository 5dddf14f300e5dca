import { expect } from '@jest/globals';
import {
  callerOf,
  compareInStory,
  diceIn,
  falseDice,
  grouped,
  idIn,
  kindIn,
  rankOf,
  Refusal,
  type Conditions,
  type JournalEntry,
  type WorldEvent,
} from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import type { Step } from './random-play.fixture.js';

/** The commands of the story in its order, each with its status. */
export async function storyOf(game: Tabletop): Promise<(JournalEntry & { status: string })[]> {
  const corrections = await game.archive().corrections();
  const notes = grouped(game.journal.notes, ({ rank }) => rank);
  return game.journal.entries
    .filter(({ name }) => name !== 'Retcon')
    .map((entry) => ({
      ...entry,
      status: corrections.statusOf(entry, corrections.latest(notes.get(rankOf(entry)))),
    }))
    .sort((a, b) => (`${rankOf(a)}~` < `${rankOf(b)}~` ? -1 : 1));
}

function standingByStream(game: Tabletop): Map<string, WorldEvent[]> {
  const archive = game.archive();
  const streams = game.aggregates().flatMap(({ stream }) => (stream === 'world' ? [] : stream));
  return new Map(streams.sort().map((stream) => [stream, archive.standing(stream)]));
}

/** A new world whose dice fall, and whose ids come out, as those of another's story. It knows nothing of retcons. */
class Twin extends Tabletop {
  private story?: Map<string, WorldEvent[]>;
  private given = new Set<string>();

  static of(game: Tabletop, choices: object): Twin {
    return Object.assign(new Twin(game.rules.ruleset, choices), { story: standingByStream(game) });
  }

  override attempt(...command: Parameters<Tabletop['attempt']>) {
    this.given = new Set();
    return super.attempt(...command);
  }

  protected override circumstances(): Conditions {
    const { story, given } = this;
    if (!story) return super.circumstances();
    const { ruleset } = this.rules;
    const versionOf = (stream: string) =>
      this.aggregates().find((each) => each.stream === stream)?.version ?? 0;
    const firstNew = (names: string[]) => names.find((name) => !given.has(name) && given.add(name));
    return {
      ...super.circumstances(),
      dice: (address, sides) => {
        const { stream, version, purpose, index } = address;
        return (
          diceIn(story.get(stream)?.[version - 1]?.data ?? {}).filter((die) => die.purpose === purpose)[index]
            ?.face ?? this.dice(address, sides)
        );
      },
      precedent: {
        die: () => undefined,
        isReserved: () => false,
        id({ name }) {
          const unborn = [...story].filter(([stream]) => kindIn(stream) === name && versionOf(stream) === 0);
          const births = unborn.flatMap(([, events]) => events.slice(0, 1)).sort(compareInStory);
          const stream = firstNew(births.map((event) => event.stream));
          return stream && idIn(stream);
        },
        number(stream, { series, number }) {
          const model = ruleset.modelOf(stream);
          let state: any;
          const coming = (story.get(stream) ?? []).flatMap((event, index) => {
            const held = model.numbered(state).filter((each) => each.series === series);
            state = model.evolve(state, idIn(stream), event, event.time);
            const isNew = (each: any) =>
              each.series === series && !held.some((old) => old.number === each.number);
            return index < versionOf(stream) ? [] : model.numbered(state).filter(isNew);
          });
          return Number(
            firstNew(coming.map((each) => `${stream} ${series} ${each.number}`))
              ?.split(' ')
              .at(-1) ?? number,
          );
        },
      },
    };
  }
}

function told(game: Tabletop) {
  const plain = ({ type, time, data: { retold, ...data } }: WorldEvent) =>
    JSON.stringify([time, type, { ...data, dice: diceIn(data).map(({ purpose, face }) => [purpose, face]) }]);
  const streams = [...standingByStream(game)].filter(([, events]) => events.length > 0);
  return {
    time: game.time,
    events: Object.fromEntries(streams.map(([stream, events]) => [stream, events.map(plain)])),
    views: streams.map(([stream]) => game.view({ name: kindIn(stream) }, idIn(stream))),
  };
}

/** What defines a retcon. `refused` are the ids of the commands that the last one dropped as refused. */
export async function expectAsIfAlwaysSo(game: Tabletop, choices: object, refused: readonly string[] = []) {
  const twin = Twin.of(game, choices);
  for (const entry of await storyOf(game)) {
    const { commandId, name, body, status } = entry;
    if (status !== 'stands' && !refused.includes(commandId)) continue;
    const answer = twin.attempt(name, body, callerOf(entry));
    expect([name, body, answer instanceof Refusal && answer.detail]).toEqual([
      name,
      body,
      status === 'stands' ? false : expect.any(String),
    ]);
  }
  const [corrected, fresh] = [told(game), told(twin)];
  const retcons = JSON.stringify(
    game.journal.entries.filter(({ name }) => name === 'Retcon').map(({ body }) => body),
  );
  for (const stream of Object.keys({ ...corrected.events, ...fresh.events })) {
    const [ours = [], theirs = []] = [corrected.events[stream], fresh.events[stream]];
    const at = [...ours, ...theirs].findIndex((_, index) => ours[index] !== theirs[index]);
    if (at >= 0)
      throw new Error(`After ${retcons}, ${stream} has\n${ours[at]}\nwhere a new world has\n${theirs[at]}`);
  }
  expect(corrected).toEqual(fresh);

  for (const event of game.log) {
    expect(falseDice(event, game.dice)).toEqual([]);
    for (const { keptFrom, ...die } of diceIn(event.data))
      if (keptFrom) expect(diceIn(game.log[keptFrom - 1].data)).toContainEqual(die);
  }
}

export const picks = fc.array(fc.noBias(fc.nat(9999)), { minLength: 3, maxLength: 3 });

/** A change of one of the commands, made from the bodies of the game's other steps. */
export function changeOf(
  entries: readonly any[],
  steps: readonly Step[],
  [way, which, other]: number[],
): any {
  const { commandId, name } = entries[which % entries.length];
  const alike = steps.filter((step) => step.name === name);
  if (way % 3 === 0) return { commandId, drop: true };
  if (way % 3 === 1) return { commandId, body: alike[other % alike.length].body };
  const { name: command, body } = steps[other % steps.length];
  return { before: commandId, command, body };
}
