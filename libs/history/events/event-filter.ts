import { field, Optional, type WorldEvent } from '@leyline/kernel';
import { componentRef, flagText, ReadQuery } from '@leyline/platform';
import { Type } from '@sinclair/typebox';

export class EventFilter extends ReadQuery {
  @Optional(field.anyText(200), 'Such as character/baldur') stream?: string;
  @Optional(field.anyText(200), 'Such as StigmaGained') type?: string;
  @Optional(flagText, 'Add to each event a `sentence` that tells it') sentences = false;
}

export const ToldEvent = Type.Intersect([
  componentRef('Event'),
  Type.Object({ sentence: Type.Optional(Type.String()) }),
]);

export function matches({ stream, type }: EventFilter, event: WorldEvent): boolean {
  return (stream === undefined || stream === event.stream) && (type === undefined || type === event.type);
}
