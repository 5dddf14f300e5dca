import {
  field,
  ID_PATTERN,
  idIn,
  invalidField,
  kindIn,
  oneOf,
  Optional,
  quote,
  streamOf,
  type Notice,
  type Refusal,
  type Ruleset,
} from '@leyline/kernel';
import { commaSeparated, componentRef, flagText, ReadQuery } from '@leyline/platform';
import { Type } from '@sinclair/typebox';
import { bookmarkText } from './bookmark.js';

export class EventFilter extends ReadQuery {
  @Optional(field.anyText(200), 'Such as character/baldur') stream?: string;
  @Optional(commaSeparated(field.anyText(200)), 'Any of these, such as StigmaGained') type?: string[];
  @Optional(flagText, 'Add to each event a `sentence` that tells it') sentences = false;

  @Optional(bookmarkText, 'The last event heard, as {position}/{commandId}: 409 if a restore has lost it')
  bookmark?: string;
}

export const ToldEvent = Type.Intersect(
  [
    componentRef('Event'),
    Type.Object({
      status: Type.Optional(
        oneOf(['undone', 'replaced'], {
          description: 'It is no longer part of the story. One that stands has none',
        }),
      ),
      sentence: Type.Optional(Type.String()),
      affects: Type.Optional(
        Type.Array(Type.String(), {
          description: 'Other streams, or whole kinds, whose views may have changed for this caller',
        }),
      ),
    }),
  ],
  { title: 'ToldEvent' },
);

/** A misspelt filter would pass for a quiet world. */
export function checkFilter({ stream, type = [] }: EventFilter, ruleset: Ruleset): Refusal | undefined {
  return checkEventTypes('type', type, ruleset) ?? checkStream(stream, ruleset);
}

export function checkEventTypes(
  path: string,
  types: readonly string[],
  { id, models }: Ruleset,
): Refusal | undefined {
  const kinds = [...models.values()];
  const unknown = types.find(
    (name) => !kinds.some(({ shownEvents }) => shownEvents.some((event) => event.type === name)),
  );
  if (unknown === undefined) return undefined;
  return invalidField(path, `${quote(unknown)} is not an event of this ruleset. See /v1/rulesets/${id}`);
}

/** Any id will do: it may be hidden, or still to come. */
export function checkStream(stream: string | undefined, { models }: Ruleset): Refusal | undefined {
  if (stream === undefined) return undefined;
  const model = models.get(kindIn(stream));
  if (model && ID_PATTERN.test(idIn(stream)) && streamOf(model.kind, idIn(stream)) === stream)
    return undefined;
  const forms = [...models.values()].map(({ kind }) => streamOf(kind, '{id}')).join(', ');
  return invalidField('stream', `${quote(stream)} is none of ${forms}`);
}

function concerns({ stream, affects = [] }: Notice, wanted: string): boolean {
  return stream === wanted || affects.includes(wanted) || affects.includes(kindIn(wanted));
}

export function matches({ stream, type }: EventFilter, event: Notice): boolean {
  return (
    (stream === undefined || concerns(event, stream)) && (type === undefined || type.includes(event.type))
  );
}
