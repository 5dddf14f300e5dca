import { strict as assert } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import type { Conditions } from '../decision/simulation.js';
import { diceIn, falseDice } from '../dice.js';
import { grouped } from '../grouped.js';
import { callerOf, rankOf, type JournalEntry } from '../journal/journal.js';
import { compareInStory } from '../journal/story-order.js';
import { idIn, kindIn, WORLD_STREAM, type Entity } from '../kind.js';
import type { WorldEvent } from '../model/event.js';
import { Refusal } from '../refusal.js';
import type { PlayStep } from './script.js';
import { Tabletop } from './tabletop.js';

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
  const streams = game.aggregates().flatMap(({ stream }) => (stream === WORLD_STREAM ? [] : stream));
  return new Map(streams.sort().map((stream) => [stream, archive.standing(stream)]));
}

/** A new world whose dice fall, and whose ids come out, as those of another's story. It knows nothing of retcons. */
class Twin extends Tabletop {
  /** Unset while the constructor creates the world. */
  private standing?: Map<string, WorldEvent[]>;
  private given = new Set<string>();

  static of(game: Tabletop, choices: object): Twin {
    const twin = new Twin(game.setup.ruleset, choices);
    twin.standing = standingByStream(game);
    return twin;
  }

  override attempt(...command: Parameters<Tabletop['attempt']>) {
    this.given = new Set();
    return super.attempt(...command);
  }

  protected override simulationInputs(): Conditions {
    const { standing, given } = this;
    if (!standing) return super.simulationInputs();
    const versionOf = (stream: string) =>
      this.aggregates().find((each) => each.stream === stream)?.version ?? 0;
    const isNew = (name: string) => !given.has(name) && given.add(name).has(name);
    return {
      ...super.simulationInputs(),
      dice: (address, sides) => {
        const { stream, version, purpose, index } = address;
        const dice = diceIn(standing.get(stream)?.[version - 1]?.data ?? {});
        return dice.filter((die) => die.purpose === purpose)[index]?.face ?? this.dice(address, sides);
      },
      precedent: {
        die: () => undefined,
        isReserved: () => false,
        id({ name }) {
          const unborn = [...standing].filter(
            ([stream]) => kindIn(stream) === name && versionOf(stream) === 0,
          );
          const births = unborn.flatMap(([, events]) => events.slice(0, 1)).sort(compareInStory);
          const birth = births.find(({ stream }) => isNew(stream));
          return birth && idIn(birth.stream);
        },
        number: (stream, { series, number }) => {
          const model = this.setup.ruleset.modelOf(stream);
          let state: Entity | undefined;
          const numbers = () =>
            model.numbered(state).flatMap((each) => (each.series === series ? each.number : []));
          const coming = (standing.get(stream) ?? []).flatMap((event, index) => {
            const held = numbers();
            state = model.evolve(state, idIn(stream), event, event.time);
            return index < versionOf(stream) ? [] : numbers().filter((each) => !held.includes(each));
          });
          return coming.find((each) => isNew(`${stream} ${series} ${each}`)) ?? number;
        },
      },
    };
  }
}

function told(game: Tabletop) {
  const plain = ({ type, time, data: { retold, ...data } }: WorldEvent) =>
    JSON.stringify([time, type, { ...data, dice: diceIn(data).map(({ purpose, face }) => [purpose, face]) }]);
  const streams = [...standingByStream(game)].filter(([, events]) => events.length > 0);
  const views: unknown = JSON.parse(
    JSON.stringify(streams.map(([stream]) => game.view({ name: kindIn(stream) }, idIn(stream)))),
  );
  return { events: new Map(streams.map(([stream, events]) => [stream, events.map(plain)])), views };
}

function checkDice({ log, dice }: Tabletop): void {
  for (const event of log) {
    assert.deepEqual(falseDice(event, dice), []);
    for (const { keptFrom, ...die } of diceIn(event.data)) {
      if (keptFrom === undefined) continue;
      const first = diceIn(log[keptFrom - 1]?.data ?? {});
      assert(
        first.some((each) => isDeepStrictEqual(each, die)),
        `A die of ${event.type} was not first recorded at ${keptFrom}.`,
      );
    }
  }
}

/**
 * What defines a retcon: the world is as a new one that was sent the corrected commands. `refused` are the ids of the
 * commands that the last one dropped as refused.
 */
export async function checkAsIfAlwaysSo(
  game: Tabletop,
  choices: object,
  refused: readonly string[] = [],
): Promise<void> {
  const twin = Twin.of(game, choices);
  const retcons = game.journal.entries.flatMap(({ name, body }) => (name === 'Retcon' ? [body] : []));
  const after = `After the retcons ${JSON.stringify(retcons)}`;
  for (const entry of await storyOf(game)) {
    const { commandId, name, body, status } = entry;
    if (status !== 'stands' && !refused.includes(commandId)) continue;
    const answer = twin.attempt(name, body, callerOf(entry));
    const anew = answer instanceof Refusal ? `refuses it: ${answer.detail}` : 'accepts it';
    assert.equal(
      answer instanceof Refusal,
      status !== 'stands',
      `${after}, ${name} ${JSON.stringify(body)} has the status "${status}", and a new world ${anew}`,
    );
  }
  const [corrected, fresh] = [told(game), told(twin)];
  for (const stream of new Set([...corrected.events.keys(), ...fresh.events.keys()])) {
    const [ours = [], theirs = []] = [corrected.events.get(stream), fresh.events.get(stream)];
    const at = [...ours, ...theirs].findIndex((_, index) => ours[index] !== theirs[index]);
    assert(
      at < 0,
      `${after}, ${stream} has\n${ours[at] ?? 'nothing'}\nwhere a new world has\n${theirs[at] ?? 'nothing'}`,
    );
  }
  assert.deepEqual([game.time, corrected.views], [twin.time, fresh.views]);
  checkDice(game);
}

function picked<Item>(items: readonly Item[], number: number): Item {
  const item = items[number % items.length];
  assert(item !== undefined, 'The game has no commands.');
  return item;
}

/** A change of one of the commands, chosen by three random numbers, and made from the bodies of the game's steps. */
export function changeOf(
  entries: readonly Pick<JournalEntry, 'commandId' | 'name'>[],
  steps: readonly PlayStep[],
  [way = 0, which = 0, other = 0]: readonly number[],
): object {
  const { commandId, name } = picked(entries, which);
  if (way % 3 === 0) return { commandId, drop: true };
  if (way % 3 === 1)
    return {
      commandId,
      body: picked(
        steps.filter(({ command }) => command === name),
        other,
      ).body,
    };
  const { command, body } = picked(steps, other);
  return { before: commandId, command, body };
}
