import { cloudEventOf, epochsOf } from '@leyline/delivery';
import type { Format } from './format.js';

/** Each event as the feed gives it, in the envelope that it has in Kafka. */
export const cloudevents: Format = {
  contentType: 'application/cloudevents+json',
  query: {},
  gone: [410],
  async messages(events, { world, caller, viewpoint, types }) {
    const told = await viewpoint.news(caller, events, { type: types, sentences: true });
    if (told.length === 0) return [];
    const epochOf = await epochsOf(world);
    return told.map((event) => {
      const cloudEvent = cloudEventOf(world, event, epochOf(event));
      return { id: cloudEvent.id, body: JSON.stringify(cloudEvent), position: event.position };
    });
  },
};
