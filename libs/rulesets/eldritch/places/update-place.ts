import { field, optional, withFields } from '@leyline/kernel/public';
import { AtPlace, changingPlace } from './changing.js';
import { PlaceHidden, PlaceRevealed, PlaceUpdated } from './events.js';
import { MOST_AREA, Place } from './place.js';

class UpdatePlace extends withFields(AtPlace, {
  name: optional(field.name, 'Links to it stay as they are'),
  area: optional(field.integer(1, MOST_AREA, 'square feet'), 'In square feet'),
  hidden: optional(field.flag, 'Unknown to players and spectators, with all its past'),
  reason: field.prose,
}) {}

export const updatePlace = changingPlace({
  name: 'UpdatePlace',
  summary: 'Corrects a place from now on. Its zones, its yearly chances and its residents follow.',
  presentation: {
    title: 'Edit place',
    topic: 'Places',
    keywords: 'update change rename hide',
    headlines: [['The place is changed', 'plain']],
  },
  body: UpdatePlace,
  change(command, place, world) {
    const { name = place.name, area = place.area, hidden = place.hidden, reason } = command;
    const changes = { ...(name !== place.name && { name }), ...(area !== place.area && { area }) };
    // Hidden first and revealed last, so that no event shows players what they should not have.
    if (hidden && !place.hidden) world.record(Place, place.id, PlaceHidden({ reason }));
    if (Object.keys(changes).length > 0) world.record(Place, place.id, PlaceUpdated({ ...changes, reason }));
    return place.hidden && !hidden ? PlaceRevealed({ reason }) : undefined;
  },
});

export const revealPlace = changingPlace({
  name: 'RevealPlace',
  summary: 'Lets everyone know of a hidden place, and of its past.',
  presentation: {
    topic: 'Places',
    keywords: 'show discover hidden secret',
    grave: true,
    startsFrom: { place: { hidden: true } },
    headlines: [['The place is revealed', 'plain']],
  },
  body: AtPlace,
  change: (_, { hidden }) => (hidden ? PlaceRevealed({}) : undefined),
});
