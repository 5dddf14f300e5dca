import { EVENTS_OF_ACTS } from '../activity/participation.js';
import { participationReducers } from '../activity/participation.js';
import { CHARACTER } from '../kind.js';
import type { Aggregate, Collection } from '../model/aggregate.js';
import type { EventDefinition } from '../model/event.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import { functionFaults, nameFaults, repeated } from './name-faults.js';
import { schemaFaults } from './schema-faults.js';

/** What follows a world, or its history, in Leyline's own routes and in the console's. */
export const RESERVED_PATHS = [
  ...['batches', 'clock', 'commands', 'forecasts', 'forks', 'history', 'jobs', 'odds', 'previews'],
  ...['read-model', 'roster', 'rules', 'tokens', 'webhooks'],
  ...['chronicle', 'events', 'export', 'feed', 'verify'],
  ...['players', 'time'],
];

/** What every list takes. */
export const RESERVED_FILTERS = ['after', 'id', 'label', 'limit', 'minPosition', 'sort'];

function eventFaults(event: EventDefinition, ruleset: Ruleset): string[] {
  const { type, schema, shownTo } = event;
  const unknown = (shownTo.owner ?? []).filter((field) => !Object.hasOwn(schema.properties, field));
  return [
    ...nameFaults('The event type', type, 'type'),
    ...functionFaults(type, event, ['tell']),
    ...(EVENTS_OF_ACTS.some((each) => each.type === type) ? [] : schemaFaults(schema, type, ruleset)),
    ...unknown.map((field) => `${type} shows the field ${field}, which it lacks.`),
  ];
}

function collectionFaults(collection: Collection, kind: string, ruleset: Ruleset): string[] {
  const { path, schema, facets } = collection;
  const filters = facets.flatMap((facet) => facet.filters ?? []);
  const names = filters.map(({ name }) => name);
  const list = `The list of ${path}`;
  return [
    ...nameFaults('The collection path', path, 'id'),
    ...(RESERVED_PATHS.includes(path)
      ? [`The collection path "${path}" is one of Leyline’s own routes.`]
      : []),
    ...functionFaults(`The collection ${path}`, collection, ['view']),
    ...schemaFaults(schema, `The view of a ${kind}`, ruleset),
    ...(schema.required?.includes('id') ? [] : [`The view of a ${kind} has no id.`]),
    ...facets.flatMap((facet) => [
      ...nameFaults('The facet', facet.name, 'field'),
      ...functionFaults(`The facet ${facet.name}`, facet, ['of']),
    ]),
    ...repeated(facets.map(({ name }) => name)).map((name) => `${list} has two facets called ${name}.`),
    ...repeated(names).map((name) => `${list} has two filters called ${name}.`),
    ...names
      .filter((name) => RESERVED_FILTERS.includes(name))
      .map((name) => `${list} has a filter ${name}, which every list takes already.`),
    ...filters.flatMap(({ name, takes }) =>
      typeof takes === 'object' && 'name' in takes && !ruleset.models.has(takes.name)
        ? `${list} has a filter ${name} that takes a ${takes.name}, and there is no such aggregate.`
        : [],
    ),
  ];
}

function audienceFaults({ kind, audience, collection }: Aggregate): string[] {
  const readers: string = audience.readers;
  if (!['owner', 'everyone', 'judge'].includes(readers))
    return [`The readers of a ${kind.name} must be owner, everyone or judge.`];
  if (audience.readers !== 'owner') return [];
  if (kind.name !== CHARACTER) return [`A ${kind.name} is read by its owner, and only a character has one.`];
  return audience.publicFields
    .filter((field) => collection && !Object.hasOwn(collection.schema.properties, field))
    .map((field) => `The public field ${field} is not in the view of a ${kind.name}.`);
}

/** The events that an aggregate counts on having, each with why. */
function awaited({ kind, audience, reactions = [] }: Aggregate): [EventDefinition, string][] {
  const hiding = audience.readers === 'everyone' ? (audience.hiddenOrRevealedBy ?? []) : [];
  const participation = kind.name === CHARACTER ? participationReducers() : [];
  return [
    ...reactions.flatMap(({ event }): [EventDefinition, string][] =>
      event ? [[event, 'to which it has a reaction']] : [],
    ),
    ...hiding.map((event): [EventDefinition, string] => [event, 'which hides or reveals it']),
    ...participation.map(({ event }): [EventDefinition, string] => [
      event,
      'one of the participationReducers()',
    ]),
  ];
}

export function aggregateFaults(aggregate: Aggregate, ruleset: Ruleset): string[] {
  const { kind, reducers, reactions = [], timers = [], gauges = [], catalogue = [], collection } = aggregate;
  const one = `A ${kind.name}`;
  const types = reducers.map(({ event }) => event.type);
  return [
    ...nameFaults('The kind', kind.name, 'id'),
    ...audienceFaults(aggregate),
    ...reducers.flatMap(({ event }) => eventFaults(event, ruleset)),
    ...(reducers.every(({ begins }) => begins === false) && !aggregate.catalogue
      ? [`${one} has no startsWith reducer, so none could ever be made.`]
      : []),
    ...awaited(aggregate)
      .filter(([{ type }]) => !types.includes(type))
      .map(([{ type }, why]) => `${one} has no reducer for ${type}, ${why}.`),
    ...reactions.flatMap((reaction) => functionFaults(`A reaction of a ${kind.name}`, reaction, ['react'])),
    ...timers.flatMap((timer) => functionFaults(`The ${timer.kind} timer`, timer, ['due', 'fire'])),
    ...repeated(timers.map((timer) => timer.kind)).map((name) => `${one} has two ${name} timers.`),
    ...gauges.flatMap((gauge) => functionFaults(`The gauge ${gauge.name}`, gauge, ['of'])),
    ...repeated(gauges.map(({ name }) => name)).map((name) => `${one} has two gauges called ${name}.`),
    ...[...catalogue].flatMap(([id, state]) =>
      id === state.id ? [] : `The catalogue has the ${kind.name} "${state.id}" under the id "${id}".`,
    ),
    ...(collection ? collectionFaults(collection, kind.name, ruleset) : []),
  ];
}
