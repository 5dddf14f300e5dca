import type { UnitOfWork } from '@leyline/engine';
import {
  AnyCharacter,
  CHARACTER,
  externalIdTag,
  idFromName,
  idIn,
  listedNameTag,
  nameKey,
  nameTag,
  RosterEntry,
  streamOf,
  type Participant,
} from '@leyline/kernel';
import { readPasts } from './past.js';

const MOST_NAMESAKES = 100;

/** The characters whom a file may mean, and what rosters have said of them, loaded together. */
export class Directory {
  private readonly tagged = new Map<string, string[]>();
  /** By `nameKey`: one whose id was made from that name, which it has since lost. */
  private readonly renamed = new Map<string, string>();

  constructor(private readonly work: UnitOfWork) {}

  async load(
    ids: readonly string[],
    names: readonly string[],
    externalIds: readonly string[],
  ): Promise<void> {
    const tags = [...names.map(nameTag), ...names.map(listedNameTag), ...externalIds.map(externalIdTag)];
    for (const { tag, stream } of await this.work.taggedWith([...new Set(tags)])) {
      const found = this.tagged.get(tag) ?? [];
      if (found.length < MOST_NAMESAKES) this.tagged.set(tag, [...found, idIn(stream)]);
    }
    const all = [...new Set([...ids, ...[...this.tagged.values()].flat()])];
    await this.work.load(all.flatMap((id) => [streamOf(AnyCharacter, id), streamOf(RosterEntry, id)]));
    await this.findRenamed(names.filter((name) => !this.tagged.has(nameTag(name))));
  }

  character(id: string): Participant | undefined {
    return this.work.state(AnyCharacter, id);
  }

  entry(id: string): RosterEntry | undefined {
    return this.work.state(RosterEntry, id);
  }

  withExternalId(externalId: string): string | undefined {
    return this.tagged.get(externalIdTag(externalId))?.[0];
  }

  named(name: string): readonly string[] {
    return this.tagged.get(nameTag(name)) ?? [];
  }

  lastListedAs(name: string): string[] {
    return this.onceNamed(name).filter((id) => nameKey(this.entry(id)?.names.at(-1) ?? '') === nameKey(name));
  }

  onceNamed(name: string): string[] {
    const renamed = this.renamed.get(nameKey(name));
    return [...new Set([...(this.tagged.get(listedNameTag(name)) ?? []), ...(renamed ? [renamed] : [])])];
  }

  /** One whom no roster has listed has no index of its former names, but its id is a clue. */
  private async findRenamed(names: readonly string[]): Promise<void> {
    const clues = names.map((name) => ({ key: nameKey(name), id: idFromName(name, CHARACTER) }));
    await this.work.load(clues.map(({ id }) => streamOf(AnyCharacter, id)));
    const wanted = clues.filter(({ id }) => this.character(id)).map(({ id }) => [id, ['name']] as const);
    const pasts = await readPasts(this.work, new Map(wanted));
    for (const { key, id } of clues) {
      const held = pasts.get(id)?.get('name') ?? [];
      if (held.some(({ value }) => nameKey(String(value)) === key)) this.renamed.set(key, id);
    }
  }
}
