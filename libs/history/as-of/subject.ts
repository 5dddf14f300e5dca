import {
  aliasTag,
  idIn,
  notFound,
  Refusal,
  refuse,
  streamOf,
  type Entity,
  type Model,
  type Sight,
} from '@leyline/kernel';
import type { Admission } from '@leyline/platform';
import type { Moment } from '../moment.js';
import type { Viewpoint } from '../viewpoint.js';

/** How a path names an aggregate. */
export interface Named {
  readonly collection: string;
  readonly id: string;
}

/** An aggregate whose history is asked for. */
export interface AskedAggregate {
  readonly model: Model;
  readonly stream: string;
  readonly state: Entity;
  readonly moment: Moment;
}

/** Finds it as it was at a moment, if the caller may know of it today. */
export async function findSubject(
  { world, caller }: Admission,
  viewpoint: Viewpoint,
  { collection, id }: Named,
  moment: Moment,
): Promise<AskedAggregate | Refusal> {
  const readable = world.setup.ruleset.readableAt(collection);
  if (readable instanceof Refusal) return readable;
  const { model } = readable;
  const aliased = model.hasAliases ? await world.log.tagged(aliasTag(model.kind, id)) : [];
  const streams = [
    ...new Set([...model.idsFor(id).map((each) => streamOf(model.kind, each)), ...aliased.sort()]),
  ];
  for (const entry of await moment.load(streams)) {
    const { stream } = entry;
    const state = model.catalogue.get(idIn(stream)) ?? entry.state;
    const isKnown = (sight: Sight) => moment.through(sight).knowsOf(model.kind.name, idIn(stream));
    if (state && (await viewpoint.show(caller, isKnown))) return { model, stream, state, moment };
  }
  return notFound(model.kind.name, id);
}

export async function checkReadsInFull(
  { caller }: Admission,
  viewpoint: Viewpoint,
  { stream, moment }: AskedAggregate,
): Promise<Refusal | undefined> {
  if (await viewpoint.show(caller, (sight) => moment.through(sight).readsInFull(stream))) return undefined;
  return refuse('forbidden', 'Only its player and the Judge may read this.');
}
