import { createHash } from 'node:crypto';
import {
  AnyCharacter,
  CHARACTER,
  ID_PATTERN,
  idFromName,
  idIn,
  nameTag,
  RosterEntry,
  stateIn,
  streamOf,
  type Issue,
} from '@leyline/kernel';
import { EVENTS_A_BATCH, type Batch } from '../writer/batch.js';
import { issueIn, type Row } from './rows.js';

function textIn(row: Row, path: string): string | undefined {
  const value = row.cells.get(path);
  return typeof value === 'string' ? value : undefined;
}

/** The second serves if the first is taken, as it soon is for names without Latin letters. */
function idsFor(name: string): string[] {
  const mark = createHash('sha256').update(nameTag(name)).digest('hex').slice(0, 8);
  return [idFromName(name, CHARACTER), idFromName(name, CHARACTER, `-${mark}`)];
}

/** Says which character each row is about: by its id if it has one, or else by its name. */
export class Matching {
  private readonly claimed = new Map<string, Row>();

  private constructor(
    private readonly batch: Batch,
    private readonly named: ReadonlyMap<string, readonly string[]>,
    private readonly reserved: ReadonlySet<string>,
  ) {}

  /** Loads all whom the rows may mean, together. */
  static async of(batch: Batch, rows: readonly Row[]): Promise<Matching> {
    const reserved = new Set(
      rows.flatMap((row) => textIn(row, 'id') ?? []).filter((id) => ID_PATTERN.test(id)),
    );
    const names = rows.flatMap((row) =>
      row.cells.has('id') ? [] : (textIn(row, 'name')?.slice(0, 400) ?? []),
    );
    const named = new Map<string, string[]>();
    for (const { tag, stream } of await batch.log.taggedWith([...new Set(names.map(nameTag))])) {
      named.set(tag, [...(named.get(tag) ?? []).slice(0, 100), idIn(stream)]);
    }
    const ids = [...reserved, ...[...named.values()].flat(), ...names.flatMap(idsFor)];
    for (let start = 0; start < ids.length; start += EVENTS_A_BATCH) {
      await batch.load(
        ids
          .slice(start, start + EVENTS_A_BATCH)
          .flatMap((id) => [streamOf(AnyCharacter, id), streamOf(RosterEntry, id)]),
      );
    }
    return new Matching(batch, named, reserved);
  }

  /** The id of the row's character, old or new. Undefined if the row lacks what that takes. */
  idOf(row: Row): string | Issue | undefined {
    const [id, name] = [textIn(row, 'id'), textIn(row, 'name')?.slice(0, 400)];
    if (id !== undefined) return ID_PATTERN.test(id) ? (this.claim(id, row, 'id') ?? id) : undefined;
    if (name === undefined) return undefined;
    const namesakes = this.named.get(nameTag(name)) ?? [];
    const inPlay = namesakes.filter((each) => !this.character(each)?.retired);
    if (inPlay.length > 1)
      return issueIn(row, 'name', `fits ${inPlay.slice(0, 5).join(' and ')}. Add an id column`);
    const found =
      inPlay[0] ??
      namesakes[0] ??
      idsFor(name).find((each) => !this.reserved.has(each) && !this.character(each));
    const repeat =
      this.claim(nameTag(name), row, 'name') ??
      (found === undefined ? undefined : this.claim(found, row, 'name'));
    return repeat ?? found ?? issueIn(row, 'name', 'gives an id that is taken. Add an id column');
  }

  private character(id: string) {
    return stateIn(AnyCharacter, this.batch.draft.entry(streamOf(AnyCharacter, id)));
  }

  private claim(key: string, row: Row, path: string): Issue | undefined {
    const earlier = this.claimed.get(key);
    if (earlier)
      return issueIn(
        row,
        path,
        `is that of ${earlier.label} too. Two characters of one name each need an id`,
      );
    this.claimed.set(key, row);
    return undefined;
  }
}
