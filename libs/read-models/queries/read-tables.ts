import { idIn, kindIn, streamOf, type Model } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { Parameters, type Edition, type Sql } from '@leyline/store';
import { ALIAS_FACET, facetKey, facetText } from '../facets.js';
import type { FacetCondition, ListQuery } from './list-query.js';
import type { ListedRow, ListedRows, ListRights, Views } from './views.js';

/** The condition whose index range is likely shortest: one on an id before one on a word. Several values have no one range. */
function narrowest(conditions: readonly FacetCondition[]): FacetCondition | undefined {
  const equal = conditions.filter(({ filter, texts }) => filter.match !== 'at-least' && texts.length === 1);
  return equal.find(({ filter: { takes } }) => typeof takes === 'object' && 'name' in takes) ?? equal[0];
}

const FEW = 1000;

/** The comparison that a facet's value must pass. */
function comparison({ filter, texts }: FacetCondition, parameters: Parameters): string {
  if (texts.length > 1) return `= ANY (${parameters.add(texts, 'text[]')} COLLATE "C")`;
  return `${filter.match === 'at-least' ? '>=' : '='} ${parameters.add(texts[0], 'text')} COLLATE "C"`;
}

/** An id comes once for each value that it meets. */
function idsThatMeet(condition: FacetCondition, model: Model, parameters: Parameters): string {
  return `SELECT id FROM facets WHERE model = live.id AND facet = ${parameters.add(facetKey(model, condition.facet), 'text')}
    AND value ${comparison(condition, parameters)}`;
}

/** One world's live read model. Each read is one statement, so its rows and position belong together. */
export class ReadTables implements Views {
  constructor(
    private readonly sql: Sql,
    private readonly world: KnownWorld,
  ) {}

  /** 0 while there is no read model that this version can read. */
  async position(): Promise<number> {
    const parameters = new Parameters();
    const [live] = await this.sql.rows<{ position: number }>(
      `SELECT position ${this.live(parameters)}`,
      parameters.values,
    );
    return live?.position ?? 0;
  }

  /** Whether the world is in the middle of an upgrade, in which its read model is of no use to this version. */
  async areOfAnotherVersion(): Promise<boolean> {
    const parameters = new Parameters();
    const found = await this.sql.rows(
      `SELECT FROM read_models WHERE world = ${parameters.add(this.world.key, 'integer')} AND stage = 'live'
         AND NOT EXISTS (SELECT ${this.live(parameters)})`,
      parameters.values,
    );
    return found.length > 0;
  }

  find(model: Model, ids: readonly string[], alias: string | undefined): Promise<ListedRows> {
    const parameters = new Parameters();
    const aliased = `ARRAY(SELECT id FROM facets WHERE model = live.id
      AND facet = ${parameters.add(facetKey(model, ALIAS_FACET), 'text')}
      AND value = ${parameters.add(alias === undefined ? null : facetText(alias), 'text')} LIMIT 1)`;
    return this.read(
      parameters,
      `SELECT state, '' AS text FROM unnest(${parameters.add(ids, 'text[]')} || ${aliased}) AS walk (id),
       ${this.viewOfWalk(parameters, model)} LIMIT 1`,
    );
  }

  /** Walks one index in the order asked for, and checks the other conditions on each row. */
  async list(model: Model, query: ListQuery, { withHidden, only: allowed }: ListRights): Promise<ListedRows> {
    const { conditions, sort, descending, after, limit } = query;
    const leading = sort === undefined ? narrowest(conditions) : undefined;
    const only = query.ids?.filter((id) => allowed?.includes(id) ?? true) ?? allowed;
    const walked = sort ?? leading?.facet;
    // Two labels are conditions on one facet, and no one row of the index meets both.
    const isWalked = (condition: FacetCondition) =>
      leading ? condition === leading : condition.facet === sort;
    const rare = only
      ? undefined
      : await this.rarest(
          model,
          conditions.filter((condition) => !isWalked(condition)),
        );
    const parameters = new Parameters();
    const text = (value: string) => `${parameters.add(value, 'text')} COLLATE "C"`;
    const firstOf = (facet: string) => `(facets -> ${parameters.add(facet, 'text')} ->> 0) COLLATE "C"`;
    const where = conditions.map((condition) =>
      condition.filter.match === 'at-least'
        ? `${firstOf(condition.facet)} ${comparison(condition, parameters)}`
        : `facets -> ${parameters.add(condition.facet, 'text')} ?| ${parameters.add(condition.texts, 'text[]')}`,
    );
    if (!withHidden) where.push('NOT hidden');

    let from: string;
    let sorted = 'walk.value';
    if (only || rare) {
      const ids = rare
        ? `SELECT DISTINCT id FROM (${idsThatMeet(rare, model, parameters)}) AS met`
        : `SELECT id COLLATE "C" FROM unnest(${parameters.add(only, 'text[]')}) AS id`;
      from = `(${ids}) AS walk, ${this.viewOfWalk(parameters, model)}`;
      if (sort !== undefined) sorted = firstOf(sort);
    } else if (walked === undefined) {
      from = 'views AS walk';
      where.push('walk.model = live.id', `kind = ${text(model.kind.name)}`);
    } else {
      from = `facets AS walk, ${this.viewOfWalk(parameters, model)}`;
      where.push('walk.model = live.id', `walk.facet = ${text(facetKey(model, walked))}`);
      for (const condition of conditions.filter(isWalked)) {
        where.push(`walk.value ${comparison(condition, parameters)}`);
      }
    }

    const keys = sort === undefined ? ['walk.id'] : [sorted, 'walk.id'];
    if (after)
      where.push(
        `(${keys.join(', ')}) ${descending ? '<' : '>'} (${after.slice(-keys.length).map(text).join(', ')})`,
      );
    return this.read(
      parameters,
      `SELECT state, ${sort === undefined ? "''" : sorted} AS text FROM ${from} WHERE ${['true', ...where].join(' AND ')}
       ORDER BY ${keys.map((key) => (descending ? `${key} DESC` : key)).join(', ')}
       LIMIT ${parameters.add(limit + 1, 'integer')}`,
    );
  }

  async hiddenAmong(streams: readonly string[]): Promise<Set<string>> {
    const parameters = new Parameters();
    const wanted = parameters.table('wanted', streams, { kind: ['text', kindIn], id: ['text', idIn] });
    const open = await this.sql.rows<{ kind: string; id: string }>(
      `SELECT wanted.* FROM (SELECT id ${this.live(parameters)}) AS live, ${wanted}, LATERAL (
         SELECT FROM views WHERE model = live.id AND kind = wanted.kind AND id = wanted.id AND NOT hidden LIMIT 1) AS found`,
      parameters.values,
    );
    const hidden = new Set(streams);
    for (const { kind, id } of open) hidden.delete(streamOf({ name: kind }, id));
    return hidden;
  }

  /** A condition that so few meet that sorting those beats walking past all the rest. */
  private async rarest(
    model: Model,
    conditions: readonly FacetCondition[],
  ): Promise<FacetCondition | undefined> {
    for (const condition of conditions) {
      const parameters = new Parameters();
      const [found] = await this.sql.rows<{ count: number }>(
        `SELECT (SELECT count(*) FROM (${idsThatMeet(condition, model, parameters)} LIMIT ${FEW + 1}) AS few) ${this.live(parameters)}`,
        parameters.values,
      );
      if (found && found.count <= FEW) return condition;
    }
    return undefined;
  }

  private viewOfWalk(parameters: Parameters, { kind }: Model): string {
    return `LATERAL (SELECT state, facets, hidden FROM views
      WHERE model = live.id AND kind = ${parameters.add(kind.name, 'text')} AND id = walk.id LIMIT 1) AS view`;
  }

  /** A later version's projector builds a read model of its own, and leaves this one standing still. */
  private live(parameters: Parameters): string {
    const { key, setup } = this.world;
    return `FROM read_models AS live WHERE world = ${parameters.add(key, 'integer')} AND stage = 'live'
      AND state_version = ${parameters.add(setup.ruleset.stateVersion, 'integer')}
      AND NOT EXISTS (SELECT FROM read_models AS later
        WHERE later.world = live.world AND later.stage = 'building' AND later.state_version > live.state_version)`;
  }

  private async read(parameters: Parameters, select: string): Promise<ListedRows> {
    const [found] = await this.sql.rows<{ position: number; edition: Edition; rows: ListedRow[] }>(
      `SELECT position, edition, (SELECT coalesce(json_agg(page), '[]') FROM (${select}) AS page) AS rows ${this.live(parameters)}`,
      parameters.values,
    );
    const { position = 0, edition = null, rows = [] } = found ?? {};
    return { position, rules: await this.world.rules.of(edition), rows };
  }
}
