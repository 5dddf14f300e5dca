import {
  defineCommand,
  field,
  Refusal,
  withFields,
  type BodyClass,
  type Command,
  type CommandPresentation,
  type NewEvent,
  type RuleContext,
} from '@leyline/kernel/public';
import { Place } from './place.js';
import { PLACE_ROLLS } from './tables.js';
import { PlaceView, placeView } from './view.js';

export class AtPlace extends withFields({ place: field.ref(Place) }) {}

/** A command by which the Judge changes a place, and gets its view. `change` gives the event, if one is still to record. */
export function changingPlace<Body extends AtPlace>(command: {
  name: string;
  summary: string;
  presentation: CommandPresentation;
  body: BodyClass<Body>;
  change(command: Body, place: Place, world: RuleContext): NewEvent | Refusal | undefined;
}): Command {
  const { name, summary, presentation, body } = command;
  return defineCommand({
    name,
    summary,
    presentation,
    role: 'judge',
    body,
    rolls: PLACE_ROLLS,
    result: PlaceView,
    decide(order, world) {
      const event = command.change(order, world.get(Place, order.place), world);
      if (event instanceof Refusal) return event;
      if (event) world.record(Place, order.place, event);
      return placeView(world.get(Place, order.place), world.rules);
    },
  });
}
