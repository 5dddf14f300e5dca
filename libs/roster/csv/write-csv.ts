import {
  AnyCharacter,
  CHARACTER,
  kindIn,
  labelsOf,
  stateIn,
  streamOf,
  type Participant,
} from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { stringify } from 'csv-stringify/sync';
import { columnsOf, labelColumn, valueAt } from '../columns.js';
import { writeCell } from './cells.js';

/** The byte order mark is what makes Excel read it as UTF-8. */
const BOM = '\uFEFF';

function lines(rows: string[][]): string {
  return stringify(rows, { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ });
}

async function* charactersInPlay({ log }: KnownWorld, position: number): AsyncGenerator<Participant[]> {
  for await (const page of log.streams(500, streamOf(AnyCharacter, ''))) {
    const streams = page.filter((stream) => kindIn(stream) === CHARACTER);
    if (streams.length === 0) return;
    const loaded = await log.load(streams, position);
    yield loaded.flatMap(({ entry }) => stateIn(AnyCharacter, entry) ?? []).filter(({ retired }) => !retired);
  }
}

/** The characters in play at a position, in the columns that an import reads. The header takes a pass of its own, for their labels. */
export async function* rosterLines(world: KnownWorld, position: number): AsyncGenerator<string> {
  const rules = await world.rules.at(position);
  const { collection } = rules.ruleset.modelOf(CHARACTER);
  const labels = new Set<string>();
  for await (const characters of charactersInPlay(world, position))
    for (const name of characters.flatMap((character) => Object.keys(labelsOf(character)))) labels.add(name);
  const columns = [...columnsOf(rules.ruleset), ...[...labels].sort().map(labelColumn)];
  yield BOM + lines([columns.map(({ heading }) => heading)]);
  for await (const characters of charactersInPlay(world, position)) {
    const views = collection ? characters.map((character) => collection.view(character, rules)) : [];
    yield lines(views.map((view) => columns.map((column) => writeCell(valueAt(view, column.path), column))));
  }
}
