import type { RulesetDescription, Schema } from './description.js';

/** With no `$ref` left. All the uses of one definition share its parts, so it stays small in memory. */
export function expanded({ $defs, ...root }: Schema): Schema {
  if (!$defs) return root;
  const known = new Map<string, Schema>();

  function defined($ref: string): Schema {
    const part = known.get($ref) ?? expand($defs?.[$ref.replace('#/$defs/', '')] ?? {});
    known.set($ref, part);
    return part;
  }

  function expand({ $ref, ...schema }: Schema): Schema {
    if ($ref !== undefined) return { ...defined($ref), ...schema };
    const { anyOf, allOf, items, properties } = schema;
    return {
      ...schema,
      ...(anyOf && { anyOf: anyOf.map(expand) }),
      ...(allOf && { allOf: allOf.map(expand) }),
      ...(items && { items: 'length' in items ? items.map(expand) : expand(items) }),
      ...(properties && {
        properties: Object.fromEntries(
          Object.entries(properties).map(([name, each]) => [name, expand(each)]),
        ),
      }),
    };
  }

  return expand(root);
}

export function withExpandedSchemas(ruleset: RulesetDescription): RulesetDescription {
  const withSchema = <Part extends { readonly schema: Schema }>(part: Part): Part => ({
    ...part,
    schema: expanded(part.schema),
  });
  return {
    ...ruleset,
    commands: ruleset.commands.map((command) => ({
      ...withSchema(command),
      result: expanded(command.result),
      ...(command.odds && { odds: expanded(command.odds) }),
    })),
    events: ruleset.events.map(withSchema),
    collections: ruleset.collections.map(withSchema),
  };
}
