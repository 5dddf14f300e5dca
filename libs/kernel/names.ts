import * as field from './input/fields.js';
import { hinted } from './input/hinted.js';
import { optional, withFields } from './input/with-fields.js';
import type { Kind } from './kind.js';
import type { IdRequest, RuleContext } from './model/rule-context.js';
import { quote, Refusal, refuse } from './refusal.js';
import { wordKey } from './words.js';

/** The `id` of a command that makes something new. */
export const NEW_ID = hinted(
  optional(field.id, 'What programs know it by. By default, a free one made from the name'),
  { title: 'Short name', rare: true },
);

/** The fields of a command that makes something new. */
export class NameAndId extends withFields({
  id: NEW_ID,
  name: field.name,
}) {}

/**
 * `RuleContext.newId` for a kind with an alias. Commands take its id or its name, so neither may stand for another.
 * `synonym` gives the id that a word stands for in some further way.
 */
export function newAliasedId(
  kind: Kind,
  naming: IdRequest,
  world: RuleContext,
  synonym?: (word: string) => string | undefined,
): string | Refusal {
  const id = world.newId(kind, naming);
  if (id instanceof Refusal) return id;
  for (const word of [naming.name, id]) {
    const other = synonym?.(word) ?? world.named(kind, word)?.id;
    if (other !== undefined) {
      return refuse(
        'already-exists',
        `${quote(word)} already stands for another ${kind.name}. Choose another name or id.`,
      );
    }
  }
  return id;
}

/** Whether two texts name one thing. A name without a letter or a digit must match exactly. */
export function sameName(one: string, other: string): boolean {
  return (wordKey(one) || one) === (wordKey(other) || other);
}
