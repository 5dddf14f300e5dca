import { commandSchema, listed, narrowedTo, type EventDefinition, type Ruleset } from '@leyline/kernel';
import { Type, type TObject, type TSchema } from '@sinclair/typebox';

export const COMPONENTS = '#/components/schemas/';

/** Of `Problem`, `Event`, or a ruleset's own, such as `eldritch.views.character`. */
export function componentRef(name: string): TSchema {
  return Type.Unsafe({ $ref: COMPONENTS + name });
}

export interface Component {
  /** What `componentRef` takes. Rulesets share some names, such as CreateCharacter, so it has the ruleset's id. */
  readonly key: string;
  readonly group: 'commands' | 'events' | 'views';
  readonly name: string;
  readonly schema: TSchema;
}

/** Others than its owner are given only the public fields, so a client may count on no more. */
function withPublicFields(schema: TObject, publicFields: readonly string[]): TSchema {
  const privacy = `Only its player and the Judge see more than ${listed(publicFields)}.`;
  return {
    ...narrowedTo(publicFields, schema),
    description: schema.description ? `${schema.description} ${privacy}` : privacy,
  };
}

function forAnyReader({ schema, shownTo: { everyone, owner } }: EventDefinition): TSchema {
  if (!owner) return schema;
  return everyone && everyone !== owner ? withPublicFields(schema, everyone) : narrowedTo(owner, schema);
}

export function componentsOf(ruleset: Ruleset): Component[] {
  const models = [...ruleset.models.values()];
  const named = (group: Component['group'], name: string, schema: TSchema): Component => ({
    key: `${ruleset.id}.${group}.${name}`,
    group,
    name,
    schema,
  });
  return [
    ...[...ruleset.commands.values()].map((command) =>
      named('commands', command.name, commandSchema(command)),
    ),
    ...models.flatMap(({ shownEvents }) =>
      shownEvents.map((event) => named('events', event.type, forAnyReader(event))),
    ),
    ...models.flatMap(({ kind, audience, collection }) => {
      if (!collection) return [];
      const { schema } = collection;
      const view = audience.readers === 'owner' ? withPublicFields(schema, audience.publicFields) : schema;
      return [named('views', kind.name, view)];
    }),
  ];
}
