import { grouped, idIn, kindIn, streamOf, type Model } from '@leyline/kernel';
import { accepted, type Admission, type Tasks } from '@leyline/platform';
import { ALIAS_FACET, facetText } from '../facets.js';
import type { ListQuery } from './list-query.js';
import { scanLog, statesOf, type Scan } from './scan.js';
import type { ListedRow, ListedRows, ListRights, Views } from './views.js';

/** The same answers as the read tables give, from the log at one position. It serves while an upgrade rebuilds those. */
export class ReplayedViews implements Views {
  constructor(
    private readonly admission: Admission,
    private readonly at: number,
    private readonly tasks: Tasks,
    private readonly signal: AbortSignal | undefined,
  ) {}

  position(): Promise<number> {
    return Promise.resolve(this.at);
  }

  async find(model: Model, ids: readonly string[], alias: string | undefined): Promise<ListedRows> {
    const [state] = await statesOf(this.admission.world.log, model, ids, this.at);
    if (state || alias === undefined) return this.rowsOf(state ? [{ state, text: '' }] : []);
    const tests = [{ facet: ALIAS_FACET, texts: [facetText(alias)], isAtLeast: false }];
    return this.scan(model, { tests, descending: false, limit: 0, withHidden: true });
  }

  list(model: Model, query: ListQuery, { withHidden, only: allowed }: ListRights): Promise<ListedRows> {
    const { ids, conditions, sort, descending, after, limit } = query;
    const only = ids?.filter((id) => allowed?.includes(id) ?? true) ?? allowed;
    const tests = conditions.map(({ facet, texts, filter }) => ({
      facet,
      texts,
      isAtLeast: filter.match === 'at-least',
    }));
    return this.scan(model, { tests, sort, descending, after, limit, withHidden, only });
  }

  async hiddenAmong(streams: readonly string[]): Promise<Set<string>> {
    const { log } = this.admission.world;
    const hidden = new Set(streams);
    for (const [kind, ofKind] of grouped(streams, kindIn)) {
      const model = log.ruleset.modelOf(kind);
      for (const state of model.collection ? await statesOf(log, model, ofKind.map(idIn), this.at) : [])
        if (!model.isHidden(state)) hidden.delete(streamOf(model.kind, state.id));
    }
    return hidden;
  }

  private async scan({ kind }: Model, search: Omit<Scan, 'kind' | 'position'>): Promise<ListedRows> {
    const { admission, at, signal } = this;
    const scan = { ...search, kind: kind.name, position: at };
    return this.rowsOf(accepted(await this.tasks.run(scanLog, admission, scan, { signal })));
  }

  private async rowsOf(rows: readonly ListedRow[]): Promise<ListedRows> {
    return { position: this.at, rules: await this.admission.world.rules.at(this.at), rows };
  }
}
