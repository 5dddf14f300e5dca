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
    const isEntered = character
      ? await this.update(row, character, cells)
      : await this.send(row, CREATE, { ...sheetOf(cells), ...(id && { id }) });
    if (!isEntered || id === undefined) return;
    if (character) this.updated++;
    else this.created++;
    this.remember(id, cells);
  }

  /** The cells with each spell, or whatever else they name, as its id. */
  private async withIds(row: Row): Promise<Map<string, unknown>> {
    const { batch, origin } = this;
    const cells = new Map(row.cells);
    for (const column of this.columns) {
      const [kind, names] = [kindNamedIn(column), cells.get(column.path)];
      if (kind === undefined || !isList(names) || names.length > 1000) continue;
      const ids: string[] = [];
      for (const name of names.map((each) => String(each).slice(0, 200))) {
        const found = await batch.run(() =>
          batch.draft.act(origin, (world) => world.named({ name: kind }, name)),
        );
        if (found) ids.push(found.id);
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

  /** A cell changes the sheet only if the Judge has changed the cell, so that an old spreadsheet undoes no play. */
  private async update(
    row: Row,
    character: Participant,
    cells: ReadonlyMap<string, unknown>,
  ): Promise<boolean> {
    const { rules } = this.batch;
    const { id } = character;
    // The whole row is held to the rules of a sheet, also the cells that will change nothing.
    const malformed = readOrder(rules, OPERATOR, CREATE, { ...this.required(character), ...sheetOf(cells) });
    if (malformed instanceof Refusal) return this.refused(row, malformed);

    const view = this.viewOf(character);
    const before = this.entryOf(id)?.cells ?? {};
    const edits = new Map<string, unknown>();
    for (const { path, isEditable } of this.columns) {
      const [value, now] = [cells.get(path), valueAt(view, path)];
      const isSame = path === 'name' ? value === now : essenceOf(value) === essenceOf(now);
      if (value === undefined || isSame || path === 'id') continue;
      if (isEditable && (path === 'name' || essenceOf(value) !== essenceOf(own(before, path))))
        edits.set(path, value);
      else
        this.warnings.push(
          issueIn(row, path, `is left as play has it: ${JSON.stringify(now ?? null).slice(0, 100)}`),
        );
    }
    if (edits.size === 0) return true;
    this.changes.push({ row: row.label, id, fields: [...edits.keys()] });
    return this.send(row, UPDATE, {
      ...sheetOf(edits, this.otherScores(view)),
      character: id,
      reason: 'Imported from a roster',
    });
  }

  /** Of a group such as `saves`, an update may replace the whole. */
  private otherScores(view: EventData): EventData {
    const grouped = this.columns.filter(({ path }) => path.includes('.') && !path.startsWith('abilities.'));
    return sheetOf(new Map(grouped.map(({ path }) => [path, valueAt(view, path)])));
  }

  private required(character: Participant): EventData {
    const view = this.viewOf(character);
    return sheetOf(
      new Map(
        this.columns.filter(({ isRequired }) => isRequired).map(({ path }) => [path, valueAt(view, path)]),
      ),
    );
  }

  private viewOf(character: Participant): EventData {
    const { rules } = this.batch;
    return rules.ruleset.modelOf(CHARACTER).collection?.view(character, rules) ?? {};
  }

  private entryOf(id: string): RosterEntry | undefined {
    return stateIn(RosterEntry, this.batch.draft.entry(streamOf(RosterEntry, id)));
  }

  private remember(character: string, given: ReadonlyMap<string, unknown>): void {
    const entry = this.entryOf(character);
    const news = [...given].filter(
      ([path, value]) => essenceOf(value) !== essenceOf(own(entry?.cells ?? {}, path)),
    );
    if (news.length === 0) return;
    const fact = (entry ? SheetReimported : SheetImported)({ character, cells: Object.fromEntries(news) });
    this.batch.draft.act(this.origin, (world) => world.record(RosterEntry, character, fact));
  }

  private async send(row: Row, command: string, body: object): Promise<boolean> {
    const { batch, origin } = this;
    const order = readOrder(batch.rules, OPERATOR, command, body);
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
