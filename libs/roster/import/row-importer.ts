import type { UnitOfWork } from '@leyline/engine';
import {
  AnyCharacter,
  CHARACTER,
  isList,
  isRecord,
  OPERATOR,
  ownValue,
  quote,
  readCall,
  Refusal,
  RosterEntry,
  SheetImported,
  SheetReimported,
  type EventData,
  type Issue,
  type CommandCall,
  type Participant,
} from '@leyline/kernel';
import {
  columnsOf,
  CREATE,
  kindNamedIn,
  labelColumn,
  sheetOf,
  UPDATE,
  valueAt,
  type Column,
} from '../columns.js';
import { isResaved, isRounded, labelAt } from '../labels.js';
import { issueIn, type Row } from '../rows.js';
import { isSame, merge, type Merged } from './merge.js';
import { IMPORTED, readPasts, type Past } from './past.js';

type Cells = ReadonlyMap<string, unknown>;

/** An update replaces all labels, and a file may have columns for only some. */
function updateOf(character: string, cells: Cells, present: unknown = {}): object {
  const sheet = sheetOf(cells);
  const labels = isRecord(sheet.labels) && isRecord(present) && { labels: { ...present, ...sheet.labels } };
  return { ...sheet, ...labels, character, reason: IMPORTED };
}

function shown(value: unknown): string {
  const text = JSON.stringify(value ?? null);
  return text.length > 100 ? `${text.slice(0, 100).toWellFormed()}…` : text;
}

/** A row, and the id of its character unless it lacks what that takes. */
export interface Matched {
  readonly row: Row;
  readonly id: string | undefined;
}

/** A row beside the sheet that it is about. */
interface Comparison extends Matched {
  readonly cells: Cells;
  readonly character: Participant | undefined;
  readonly view: EventData;
  readonly differing: readonly Column[];
}

export interface RowChange {
  readonly row: string;
  readonly id: string;
  readonly fields: string[];
  readonly values: { readonly field: string; readonly before: unknown; readonly after: unknown }[];
}

/** Enters rows whose characters are loaded, each through the ruleset's own commands, and keeps count. */
export class RowImporter {
  created = 0;
  updated = 0;
  readonly changes: RowChange[] = [];
  readonly faults: Issue[] = [];
  readonly warnings: Issue[] = [];
  private readonly columns: readonly Column[];
  /** By kind and name. A roster adds to no kind that it names, and a search by name grows with the draft. */
  private readonly ids = new Map<string, string | undefined>();

  constructor(
    private readonly work: UnitOfWork,
    private readonly skipsUnknown: boolean,
  ) {
    this.columns = columnsOf(work.rules.ruleset);
  }

  /** Takes several rows, so that the pasts of their sheets are read together. */
  async enter(matched: readonly Matched[]): Promise<void> {
    const comparisons: Comparison[] = [];
    for (const each of matched) comparisons.push(await this.compare(each));
    const wanted = new Map<string, string[]>();
    for (const { character, differing } of comparisons) {
      const paths = differing.filter(({ isEditable }) => isEditable).map(({ path }) => path);
      if (character && paths.length > 0) wanted.set(character.id, paths);
    }
    const pasts = await readPasts(this.work, wanted);
    for (const comparison of comparisons) await this.enterOne(comparison, pasts);
  }

  private async compare({ row, id }: Matched): Promise<Comparison> {
    const cells = await this.withIds(row);
    const character = id === undefined ? undefined : this.work.state(AnyCharacter, id);
    const view = this.viewOf(character);
    for (const { path, value, replaces, warning } of row.guesses ?? []) {
      if (view && (replaces === undefined || replaces !== valueAt(view, path))) continue;
      cells.set(path, value);
      if (warning !== undefined) this.warnings.push(issueIn(row, path, warning));
    }
    this.mendLabels(row, cells, view ?? {});
    const differing = view ? this.differences(cells, (path) => valueAt(view, path)) : [];
    return { row, id, cells, character, view: view ?? {}, differing };
  }

  private viewOf(character: Participant | undefined): EventData | undefined {
    const { rules } = this.work;
    return character && rules.ruleset.modelOf(CHARACTER).collection?.view(character, rules);
  }

  /** A spreadsheet takes an account's id for a number. That must neither change the label nor pass for one. */
  private mendLabels(row: Row, cells: Map<string, unknown>, view: EventData): void {
    for (const [path, cell] of cells) {
      if (labelAt(path) === undefined || typeof cell !== 'string') continue;
      const present = valueAt(view, path);
      if (typeof present === 'string' && (cell === present || isResaved(cell, present)))
        cells.set(path, present);
      else if (isRounded(cell))
        this.faults.push(
          issueIn(
            row,
            path,
            `is ${cell}, a number that a spreadsheet has rounded. Format the column as text`,
          ),
        );
    }
  }

  private differences(cells: Cells, otherAt: (path: string) => unknown): Column[] {
    const labels = [...cells.keys()].flatMap((path) => labelAt(path) ?? []).map(labelColumn);
    return [...this.columns, ...labels].filter(
      (column) => cells.has(column.path) && !isSame(column, cells.get(column.path), otherAt(column.path)),
    );
  }

  private async enterOne(comparison: Comparison, pasts: ReadonlyMap<string, Past>): Promise<void> {
    const { row, id, cells, character } = comparison;
    if (character?.retired) {
      this.warnings.push(issueIn(row, '', `is left out: ${character.name} is retired`));
      return;
    }
    const isEntered = await (character
      ? this.update(character.id, comparison, pasts.get(character.id))
      : this.create(row, id, cells));
    if (!isEntered || id === undefined) return;
    if (character) this.updated++;
    else this.created++;
    this.remember(id, row, cells);
  }

  /** The cells with each spell, or whatever else they name, as its id. */
  private async withIds(row: Row): Promise<Map<string, unknown>> {
    const cells = new Map(row.cells);
    for (const column of this.columns) {
      const [kind, items] = [kindNamedIn(column), cells.get(column.path)];
      if (kind === undefined || !isList(items) || items.length > 1000) continue;
      const [field = ''] = column.pair ?? [];
      const known: unknown[] = [];
      for (const item of items) {
        const name = String(isRecord(item) ? item[field] : item).slice(0, 200);
        const id = await this.idOf(kind, name);
        if (id) known.push(isRecord(item) ? { ...item, [field]: id } : id);
        else if (this.skipsUnknown)
          this.warnings.push(
            issueIn(row, column.path, `has the unknown ${kind} ${quote(name)}, which is left out`),
          );
        else this.faults.push(issueIn(row, column.path, `has the unknown ${kind} ${quote(name)}`));
      }
      if (known.length === 0 && items.length > 0) cells.delete(column.path);
      else cells.set(column.path, known);
    }
    return cells;
  }

  private async idOf(kind: string, name: string): Promise<string | undefined> {
    const { work, ids } = this;
    const key = `${kind} ${name}`;
    if (!ids.has(key)) ids.set(key, (await work.named({ name: kind }, name))?.id);
    return ids.get(key);
  }

  /** Play can take a score where no new character's may be. Such cells follow as an update, if that takes them. */
  private async create(row: Row, id: string | undefined, cells: Cells): Promise<boolean> {
    const bodyOf = (given: Cells) => ({ ...sheetOf(given), ...(id && { id }) });
    const call = this.call(CREATE, bodyOf(cells));
    if (!(call instanceof Refusal) || id === undefined) return this.send(row, call);
    const refused = new Set(call.extras.errors?.map(({ path }) => path));
    const first = this.call(CREATE, bodyOf(new Map([...cells].filter(([path]) => !refused.has(path)))));
    const then = this.call(UPDATE, updateOf(id, new Map([...cells].filter(([path]) => refused.has(path)))));
    if (first instanceof Refusal || then instanceof Refusal) return this.refused(row, call);
    return (await this.send(row, first)) && this.send(row, then);
  }

  private async update(
    id: string,
    { row, cells, view, differing }: Comparison,
    past?: Past,
  ): Promise<boolean> {
    // A cell that is passed over must be well formed too.
    const updatable = differing.filter(({ isUpdatable }) => isUpdatable);
    const malformed = this.call(
      UPDATE,
      updateOf(id, new Map(updatable.map(({ path }) => [path, cells.get(path)]))),
    );
    if (malformed instanceof Refusal) return this.refused(row, malformed);

    const listed = this.work.state(RosterEntry, id)?.cells ?? {};
    const edits = new Map<string, unknown>();
    for (const column of differing) {
      const { path } = column;
      const present = valueAt(view, path);
      const versions = {
        given: cells.get(path),
        present,
        listed: ownValue(listed, path),
        past: past?.get(path) ?? [],
      };
      const { edit, isWhole }: Merged = column.isEditable ? merge(column, versions) : { isWhole: false };
      if (edit !== undefined) edits.set(path, edit);
      if (isWhole) continue;
      const outcome = edit === undefined ? 'is left as play has it' : 'is merged with what play has changed';
      this.warnings.push(issueIn(row, path, `${outcome}: ${shown(edit ?? present)}`));
    }
    if (edits.size === 0) return true;
    if (!(await this.send(row, this.call(UPDATE, updateOf(id, edits, view.labels))))) return false;
    const fields = [...edits.keys()];
    const left = this.viewOf(this.work.state(AnyCharacter, id)) ?? {};
    const values = fields.map((field) => ({
      field,
      before: valueAt(view, field) ?? null,
      after: valueAt(left, field) ?? null,
    }));
    this.changes.push({ row: row.label, id, fields, values });
    return true;
  }

  private remember(character: string, { externalId }: Row, given: Cells): void {
    const entry = this.work.state(RosterEntry, character);
    const listed = entry?.cells ?? {};
    const news = this.differences(given, (path) => ownValue(listed, path));
    const isNewId = externalId !== undefined && externalId !== entry?.externalId;
    if (news.length === 0 && !isNewId) return;
    const cells = Object.fromEntries(news.map(({ path }) => [path, given.get(path)]));
    const fact = (entry ? SheetReimported : SheetImported)({
      character,
      cells,
      ...(isNewId && { externalId }),
    });
    this.work.record(RosterEntry, character, fact);
  }

  private call(command: string, body: object): CommandCall | Refusal {
    return readCall(this.work.rules.ruleset, OPERATOR, command, body);
  }

  private async send(row: Row, call: CommandCall | Refusal): Promise<boolean> {
    const refusal = call instanceof Refusal ? call : await this.work.send(call);
    return refusal ? this.refused(row, refusal) : true;
  }

  private refused(row: Row, { detail, extras }: Refusal): false {
    const issues = extras.errors ?? [{ path: '', message: `is refused: ${detail.replace(/\.$/, '')}` }];
    this.faults.push(...issues.map(({ path, message }) => issueIn(row, path, message)));
    return false;
  }
}
