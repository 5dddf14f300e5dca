import { forecast } from '../forecast/forecast.js';
import { readQuestion } from '../forecast/question.js';
import type { Forecast } from '../forecast/report.js';
import type { StoredWorld } from '../forecast/stored-world.js';
import { Refusal } from '../refusal.js';
import { JUDGE, type Tabletop } from './tabletop.js';

/** A game as it stands, which later play does not change. */
export function storedWorldOf(game: Tabletop): StoredWorld {
  const entries = game.aggregates();
  const byStream = new Map(entries.map((entry) => [entry.stream, entry]));
  const entry = (stream: string) =>
    byStream.get(stream) ?? game.setup.ruleset.modelOf(stream).entry(stream, 0, undefined);
  const carrying = (tag: string) => entries.flatMap(({ stream, tags }) => (tags.includes(tag) ? stream : []));
  return {
    head: { position: game.log.length, time: game.time },
    entries: (streams) => Promise.resolve(streams.map(entry)),
    tagged: (tags) => Promise.resolve(tags.map(carrying)),
    timed: () => Promise.resolve(entries.flatMap(({ stream, due }) => (due === null ? [] : stream))),
  };
}

/** What `POST …/forecasts` would answer. */
export async function forecastOf(
  game: Tabletop,
  body: unknown,
  stored = storedWorldOf(game),
): Promise<Forecast | Refusal> {
  const question = readQuestion(game.setup, JUDGE, body);
  return question instanceof Refusal
    ? question
    : forecast(question, { setup: game.setup, stored, seed: 'tabletop' });
}
