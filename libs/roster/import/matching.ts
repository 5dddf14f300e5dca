import { createHash } from 'node:crypto';
import { CHARACTER, ID_PATTERN, idFromName, listed, nameKey, type Issue } from '@leyline/kernel';
import type { Directory } from './directory.js';
import { issueIn, type Roster, type Row } from '../rows.js';

/** More than any name may have. Validation refuses the rest. */
const LONGEST_NAME = 400;

/** What a row says of who it is. */
interface Identity {
  readonly row: Row;
  readonly id: string | undefined;
  readonly externalId: string | undefined;
  readonly name: string;
  /** For a new character that is given none, the likeliest first. */
  readonly freshIds: readonly string[];
}

function identityOf(row: Row): Identity {
  const [id, name] = ['id', 'name'].map((path) => row.cells.get(path));
  const known = {
    row,
    id: typeof id === 'string' ? id : undefined,
    externalId: row.externalId,
    name: typeof name === 'string' ? name.slice(0, LONGEST_NAME).toWellFormed() : '',
  };
  if (known.id !== undefined || known.name === '') return { ...known, freshIds: [] };
  const mark = createHash('sha256')
    .update(known.externalId ?? nameKey(known.name))
    .digest('hex');
  const suffixes = ['', `-${mark.slice(0, 8)}`];
  return { ...known, freshIds: suffixes.map((suffix) => idFromName(known.name, CHARACTER, suffix)) };
}

/** Says which character each row is about: by an id, else by its name, else by a name that it once had. */
export class Matching {
  readonly warnings: Issue[] = [];
  private readonly outcomes = new Map<Row, string | Issue | undefined>();
  private readonly claims = new Map<string, Row>();

  private constructor(
    private readonly directory: Directory,
    private readonly advice: string,
  ) {}

  static async of({ rows, adviceOnNamesakes }: Roster, directory: Directory): Promise<Matching> {
    const identities = rows.map(identityOf);
    await directory.load(
      identities.flatMap(({ id, freshIds }) => id ?? freshIds).filter((id) => ID_PATTERN.test(id)),
      identities.map(({ name }) => name),
      identities.flatMap(({ externalId }) => externalId ?? []),
    );
    const matching = new Matching(directory, adviceOnNamesakes);
    matching.match(identities);
    return matching;
  }

  /** The id of the row's character, old or new. Undefined if the row lacks what that takes. */
  idOf(row: Row): string | Issue | undefined {
    return this.outcomes.get(row);
  }

  /** Each step has all the rows before the next has any, so that their order does not matter. */
  private match(identities: readonly Identity[]): void {
    const open = () => identities.filter(({ row }) => !this.outcomes.has(row));
    this.refuseRepeats(identities);
    for (const identity of open()) this.byId(identity);
    const identified = new Set(this.claims.keys());
    for (const identity of open()) this.byName(identity, identified);
    for (const identity of open()) this.byFormerName(identity);
    for (const identity of open()) this.asNew(identity);
    for (const identity of identities) this.warnOfNamesake(identity);
  }

  private refuseRepeats(identities: readonly Identity[]): void {
    const hasId = ({ id, externalId }: Identity) => (id ?? externalId) !== undefined;
    const [names, externalIds] = [new Map<string, Row>(), new Map<string, Row>()];
    for (const { row, name, externalId } of identities.filter(hasId)) {
      names.set(nameKey(name), row);
      if (externalId === undefined) continue;
      const earlier = externalIds.get(externalId);
      if (earlier) this.refuse(row, 'externalId', `is that of ${earlier.label} too. Leave one of them out`);
      else externalIds.set(externalId, row);
    }
    for (const { row, name } of identities.filter((each) => !hasId(each) && each.name !== '')) {
      const other = names.get(nameKey(name));
      if (other) this.refuse(row, 'name', `is that of ${other.label} too. ${this.advice}`);
      else names.set(nameKey(name), row);
    }
  }

  private byId({ row, id, externalId, name }: Identity): void {
    const found = id ?? (externalId === undefined ? undefined : this.directory.withExternalId(externalId));
    if (found !== undefined && ID_PATTERN.test(found)) this.claim(found, row, 'id');
    else if (found !== undefined || name === '') this.outcomes.set(row, undefined);
  }

  private byName(identity: Identity, identified: ReadonlySet<string>): void {
    const { directory } = this;
    const named = this.eligible(identity, directory.named(identity.name));
    if (named.length === 0) return;
    const listedSo = this.eligible(identity, directory.lastListedAs(identity.name));
    this.choose(identity, [...new Set([...named, ...listedSo.filter((id) => !identified.has(id))])]);
  }

  private byFormerName(identity: Identity): void {
    const unclaimed = (ids: string[]) => this.eligible(identity, ids).filter((id) => !this.claims.has(id));
    const latest = unclaimed(this.directory.lastListedAs(identity.name));
    this.choose(identity, latest.length > 0 ? latest : unclaimed(this.directory.onceNamed(identity.name)));
  }

  private asNew({ row, freshIds }: Identity): void {
    const id = freshIds.find((each) => !this.claims.has(each) && !this.directory.character(each));
    if (id === undefined) this.refuse(row, 'name', `gives an id that is taken. ${this.advice}`);
    else this.claim(id, row, 'name');
  }

  private warnOfNamesake({ row, name }: Identity): void {
    const id = this.idOf(row);
    if (typeof id !== 'string' || this.directory.character(id)) return;
    const namesake = this.inPlay(this.directory.named(name)).find((other) => !this.claims.has(other));
    if (namesake !== undefined)
      this.warnings.push(
        issueIn(row, 'name', `is that of ${namesake} too, but the row’s id makes it a new character`),
      );
  }

  /** One who is known by another external id is someone else, whatever the name. */
  private eligible({ externalId }: Identity, ids: readonly string[]): string[] {
    return ids.filter((id) => externalId === undefined || this.directory.entry(id)?.externalId === undefined);
  }

  private inPlay(ids: readonly string[]): string[] {
    return ids.filter((id) => !this.directory.character(id)?.retired);
  }

  private choose({ row }: Identity, ids: readonly string[]): void {
    const inPlay = this.inPlay(ids).sort();
    const chosen = inPlay[0] ?? ids[0];
    if (inPlay.length > 1) this.refuse(row, 'name', `fits ${listed(inPlay.slice(0, 5))}. ${this.advice}`);
    else if (chosen !== undefined) this.claim(chosen, row, 'name');
  }

  private claim(id: string, row: Row, path: 'id' | 'name'): void {
    const earlier = this.claims.get(id);
    if (!earlier) {
      this.claims.set(id, row);
      this.outcomes.set(row, id);
    } else if (path === 'id') this.refuse(row, path, `is that of ${earlier.label} too. Give each its own`);
    else this.refuse(row, path, `fits ${id}, as ${earlier.label} does. ${this.advice}`);
  }

  private refuse(row: Row, path: string, message: string): void {
    this.outcomes.set(row, issueIn(row, path, message));
  }
}
