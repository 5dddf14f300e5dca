import {
  AnyCharacter,
  CHARACTER,
  isList,
  OPERATOR,
  own,
  quote,
  readOrder,
  Refusal,
  RosterEntry,
  SheetImported,
  SheetReimported,
  stateIn,
  streamOf,
  type EventData,
  type Issue,
  type Order,
  type Origin,
  type Participant,
} from '@leyline/kernel';
import type { Batch } from '../writer/batch.js';
import {
  columnsOf,
  CREATE,
  essenceOf,
  kindNamedIn,
  sheetOf,
  UPDATE,
  valueAt,
  type Column,
} from './columns.js';
import { issueIn, type Row } from './rows.js';

type Cells = ReadonlyMap<string, unknown>;

function updateOf(character: string, cells: Cells, around?: EventData): object {
  return { ...sheetOf(cells, around), character, reason: 'Imported from a roster' };
}

export interface Change {
  readonly row: string;
  readonly id: string;
  readonly fields: string[];
}

/** Enters the rows of one roster, each through the ruleset's own commands, and keeps count. */
export class Enrolment {
  created = 0;
  updated = 0;
  readonly changes: Change[] = [];
  readonly faults: Issue[] = [];
  readonly warnings: Issue[] = [];
  private readonly columns: readonly Column[];
  /** By kind and name. A roster adds to no kind that it names, and a search by name grows with the draft. */
  private readonly ids = new Map<string, string | undefined>();

  constructor(
    private readonly batch: Batch,
    private readonly origin: Origin,
    private readonly skipsUnknown: boolean,
  ) {
    this.columns = columnsOf(batch.rules.ruleset);
  }

  async enter(row: Row, id: string | undefined): Promise<void> {
    const cells = await this.withIds(row);
    const character =
      id === undefined
        ? undefined
        : stateIn(AnyCharacter, this.batch.draft.entry(streamOf(AnyCharacter, id)));
    if (character?.retired) {
      this.warnings.push(issueIn(row, '', `is left out: ${character.name} is retired`));
      return;
    }
    const isEntered = await (character ? this.update(row, character, cells) : this.create(row, id, cells));
    if (!isEntered || id === undefined) return;
    if (character) this.updated++;
    else this.created++;
    this.remember(id, cells);
  }

  /** The cells with each spell, or whatever else they name, as its id. */
  private async withIds(row: Row): Promise<Map<string, unknown>> {
    const cells = new Map(row.cells);
    for (const column of this.columns) {
      const [kind, names] = [kindNamedIn(column), cells.get(column.path)];
      if (kind === undefined || !isList(names) || names.length > 1000) continue;
      const ids: string[] = [];
      for (const name of names.map((each) => String(each).slice(0, 200))) {
        const found = await this.idOf(kind, name);
        if (found) ids.push(found);
        else if (this.skipsUnknown)
          this.warnings.push(
            issueIn(row, column.path, `has the unknown ${kind} ${quote(name)}, which is left out`),
          );
        else this.faults.push(issueIn(row, column.path, `has the unknown ${kind} ${quote(name)}`));
      }
      cells.set(column.path, ids);
    }
    return cells;
  }

  private async idOf(kind: string, name: string): Promise<string | undefined> {
    const { batch, origin, ids } = this;
    const key = `${kind} ${name}`;
    if (!ids.has(key)) {
      const found = await batch.run(() =>
        batch.draft.act(origin, (world) => world.named({ name: kind }, name)),
      );
      ids.set(key, found?.id);
    }
    return ids.get(key);
  }

  /** Play can take a score where no new character's may be. Such cells follow as an update, if that takes them. */
  private async create(row: Row, id: string | undefined, cells: Cells): Promise<boolean> {
    const bodyOf = (given: Cells) => ({ ...sheetOf(given), ...(id && { id }) });
    const order = this.order(CREATE, bodyOf(cells));
    if (!(order instanceof Refusal) || id === undefined) return this.send(row, order);
    const refused = new Set(order.extras.errors?.map(({ path }) => path));
    const first = this.order(CREATE, bodyOf(new Map([...cells].filter(([path]) => !refused.has(path)))));
    const then = this.order(UPDATE, updateOf(id, new Map([...cells].filter(([path]) => refused.has(path)))));
    if (first instanceof Refusal || then instanceof Refusal) return this.refused(row, order);
    return (await this.send(row, first)) && this.send(row, then);
  }

  /** A cell changes the sheet only if the Judge has changed the cell, so that an old spreadsheet undoes no play. */
  private async update(row: Row, character: Participant, cells: Cells): Promise<boolean> {
    const { id } = character;
    const view = this.viewOf(character);
    const before = this.entryOf(id)?.cells ?? {};
    const [differing, edits] = [new Map<string, unknown>(), new Map<string, unknown>()];
    for (const { path, isUpdatable, isEditable } of this.columns) {
      const [value, now] = [cells.get(path), valueAt(view, path)];
      const isSame = path === 'name' ? value === now : essenceOf(value) === essenceOf(now);
      if (value === undefined || isSame || path === 'id') continue;
      if (isUpdatable) differing.set(path, value);
      if (isEditable && (path === 'name' || essenceOf(value) !== essenceOf(own(before, path))))
        edits.set(path, value);
      else
        this.warnings.push(
          issueIn(row, path, `is left as play has it: ${JSON.stringify(now ?? null).slice(0, 100)}`),
        );
    }
    // A cell that is passed over must be well formed too.
    const malformed = this.order(UPDATE, updateOf(id, differing));
    if (malformed instanceof Refusal) return this.refused(row, malformed);
    if (edits.size === 0) return true;
    this.changes.push({ row: row.label, id, fields: [...edits.keys()] });
    return this.send(row, this.order(UPDATE, updateOf(id, edits, this.otherScores(view))));
  }

  /** Of a group such as `saves`, an update may replace the whole. */
  private otherScores(view: EventData): EventData {
    const grouped = this.columns.filter(({ path }) => path.includes('.') && !path.startsWith('abilities.'));
    return sheetOf(new Map(grouped.map(({ path }) => [path, valueAt(view, path)])));
  }

  private viewOf(character: Participant): EventData {
    const { rules } = this.batch;
    return rules.ruleset.modelOf(CHARACTER).collection?.view(character, rules) ?? {};
  }

  private entryOf(id: string): RosterEntry | undefined {
    return stateIn(RosterEntry, this.batch.draft.entry(streamOf(RosterEntry, id)));
  }

  private remember(character: string, given: Cells): void {
    const entry = this.entryOf(character);
    const news = [...given].filter(
      ([path, value]) => essenceOf(value) !== essenceOf(own(entry?.cells ?? {}, path)),
    );
    if (news.length === 0) return;
    const fact = (entry ? SheetReimported : SheetImported)({ character, cells: Object.fromEntries(news) });
    this.batch.draft.act(this.origin, (world) => world.record(RosterEntry, character, fact));
  }

  private order(command: string, body: object): Order | Refusal {
    return readOrder(this.batch.rules, OPERATOR, command, body);
  }

  private async send(row: Row, order: Order | Refusal): Promise<boolean> {
    const { batch, origin } = this;
    const decided =
      order instanceof Refusal ? order : await batch.run(() => batch.draft.decide(order, origin));
    return decided instanceof Refusal ? this.refused(row, decided) : true;
  }

  private refused(row: Row, { detail, extras }: Refusal): false {
    const issues = extras.errors ?? [{ path: '', message: `is refused: ${detail.replace(/\.$/, '')}` }];
    this.faults.push(...issues.map(({ path, message }) => issueIn(row, path, message)));
    return false;
  }
}
