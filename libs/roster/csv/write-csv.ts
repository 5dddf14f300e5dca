import { AnyCharacter, CHARACTER, kindIn, stateIn, streamOf } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { stringify } from 'csv-stringify/sync';
import { columnsOf, valueAt } from '../columns.js';
import { writeCell } from './cells.js';

/** The byte order mark is what makes Excel read it as UTF-8. */
const BOM = '\uFEFF';

function lines(rows: string[][]): string {
  return stringify(rows, { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ });
}

/** The characters in play at a position, in the columns that an import reads. */
export async function* rosterLines(world: KnownWorld, position: number): AsyncGenerator<string> {
  const { log } = world;
  const rules = await world.rules.at(position);
  const columns = columnsOf(rules.ruleset);
  const { collection } = rules.ruleset.modelOf(CHARACTER);
  yield BOM + lines([columns.map(({ heading }) => heading)]);
  for await (const page of log.streams(500, streamOf(AnyCharacter, ''))) {
    const streams = page.filter((stream) => kindIn(stream) === CHARACTER);
    if (streams.length === 0) return;
    const views = (await log.load(streams, position)).flatMap(({ entry }) => {
      const character = stateIn(AnyCharacter, entry);
      return character && !character.retired && collection ? [collection.view(character, rules)] : [];
    });
    yield lines(views.map((view) => columns.map((column) => writeCell(valueAt(view, column.path), column))));
  }
}
