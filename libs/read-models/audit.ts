import { isDeepStrictEqual } from 'node:util';
import { idIn, kindIn, RULES_STREAM, streamsRewrittenBy, type Snapshot } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { Parameters, type Edition } from '@leyline/store';
import { catalogueOf } from './catalogue.js';
import { facetsOf } from './facets.js';

const LIVE = `read_models AS live WHERE world = $1 AND stage = 'live' AND state_version = $2`;

/** Of some streams, those whose rows in the live read model differ from a replay to the position that it has reached. */
export async function readModelFaults(
  { key, rules: history, log }: KnownWorld,
  streams: readonly string[],
  replay: (position: number) => Promise<readonly Snapshot[]>,
): Promise<string[]> {
  const { ruleset } = log;
  const parameters = new Parameters();
  parameters.values.push(key, ruleset.stateVersion);
  const wanted = parameters.table('wanted', streams, { kind: ['text', kindIn], id: ['text', idIn] });
  const [live] = await log.sql.rows<{
    position: number;
    edition: Edition;
    rows: Record<string, unknown> | null;
  }>(
    `SELECT position, edition, (
       SELECT json_object_agg(wanted.kind || '/' || wanted.id, found) FROM ${wanted}, LATERAL (
         SELECT version, state, hidden, facets FROM views
         WHERE model = live.id AND kind = wanted.kind AND id = wanted.id LIMIT 1) AS found) AS rows
     FROM ${LIVE}`,
    parameters.values,
  );
  if (!live) return [];
  const edition = await history.editionAt(live.position);
  const rules = await history.of(edition);
  const differing = (await replay(live.position)).filter(({ stream, version, state }) => {
    if (stream === RULES_STREAM) return live.edition !== edition;
    const model = ruleset.modelOf(stream);
    const stored = live.rows?.[stream];
    if (!state || !model.collection) return stored !== undefined;
    const expected = { version, state, hidden: model.isHidden(state), facets: facetsOf(model, state, rules) };
    return !isDeepStrictEqual(stored, JSON.parse(JSON.stringify(expected)));
  });
  if (differing.length === 0) return [];
  // Until the read model reaches an erasure, it has the text that the log no longer has.
  const awaited = (await log.events.erasuresAfter(live.position)).flatMap(streamsRewrittenBy);
  return differing.map(({ stream }) => stream).filter((stream) => !awaited.includes(stream));
}

/** What a catalogue lists has no events, and yet its facets follow the rules. */
export function catalogueFaults(world: KnownWorld): Promise<string[]> {
  const listed = catalogueOf(world.setup.ruleset);
  const streams = listed.map(({ stream }) => stream);
  return readModelFaults(world, streams, (position) => Promise.resolve(position > 0 ? listed : []));
}

/** The streams that have a row in the live read model, and neither an event nor a place in a catalogue. */
export async function strayViews({ key, log }: KnownWorld): Promise<string[]> {
  const { ruleset } = log;
  const rows = await log.sql.rows<{ stream: string }>(
    `SELECT kind || '/' || id AS stream FROM views WHERE model = (SELECT id FROM ${LIVE})
       AND (SELECT 1 FROM events WHERE world::bigint = $1 AND stream = kind || '/' || id LIMIT 1) IS NULL`,
    [key, ruleset.stateVersion],
  );
  return rows
    .map(({ stream }) => stream)
    .filter((stream) => !ruleset.models.get(kindIn(stream))?.catalogue.has(idIn(stream)));
}
