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
  stateIn,
  streamOf,
  type Participant,
} from '@leyline/kernel';
import { EVENTS_A_BATCH, type Batch } from '../writer/batch.js';
import { readPasts } from './past.js';

const MOST_NAMESAKES = 100;

/** The characters whom a file may mean, and what rosters have said of them, loaded together. */
export class Directory {
  private readonly tagged = new Map<string, string[]>();
  /** By `nameKey`: one whose id was made from that name, which it has since lost. */
  private readonly renamed = new Map<string, string>();

  constructor(private readonly batch: Batch) {}

  async load(
    ids: readonly string[],
    names: readonly string[],
    externalIds: readonly string[],
  ): Promise<void> {
    const tags = [...names.map(nameTag), ...names.map(listedNameTag), ...externalIds.map(externalIdTag)];
    for (const { tag, stream } of await this.batch.log.taggedWith([...new Set(tags)])) {
      const found = this.tagged.get(tag) ?? [];
      if (found.length < MOST_NAMESAKES) this.tagged.set(tag, [...found, idIn(stream)]);
    }
    const all = [...new Set([...ids, ...[...this.tagged.values()].flat()])];
    for (let start = 0; start < all.length; start += EVENTS_A_BATCH) {
      const some = all.slice(start, start + EVENTS_A_BATCH);
      await this.batch.load(some.flatMap((id) => [streamOf(AnyCharacter, id), streamOf(RosterEntry, id)]));
    }
    await this.findRenamed(names.filter((name) => !this.tagged.has(nameTag(name))));
  }

  character(id: string): Participant | undefined {
    return stateIn(AnyCharacter, this.batch.draft.states.entry(streamOf(AnyCharacter, id)));
  }

  entry(id: string): RosterEntry | undefined {
    return stateIn(RosterEntry, this.batch.draft.states.entry(streamOf(RosterEntry, id)));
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
    const { log, rules, draft } = this.batch;
    const clues = names
      .map((name) => ({ key: nameKey(name), id: idFromName(name, CHARACTER) }))
      .filter(({ id }) => this.character(id));
    const pasts = await readPasts(
      log.asOf(draft.position),
      rules,
      new Map(clues.map(({ id }) => [id, ['name']])),
    );
    for (const { key, id } of clues) {
      const held = pasts.get(id)?.get('name') ?? [];
      if (held.some(({ value }) => nameKey(String(value)) === key)) this.renamed.set(key, id);
    }
  }
}
