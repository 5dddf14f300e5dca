import { Viewpoint } from '@leyline/history';
import { tasksIn, type Admission } from '@leyline/platform';
import { cloudevents } from './formats/cloudevents.js';
import { discord } from './formats/discord.js';
import type { Message } from './formats/format.js';
import type { Leased } from './webhook.js';

const EVENTS_A_PAGE = 250;

export const FORMAT_BY_NAME = { cloudevents, discord };

export interface Messages {
  readonly messages: readonly Message[];
  /** The position that they bring the webhook to. */
  readonly end: number;
}

async function messagesAfter(
  { world, caller }: Admission,
  {
    position,
    upTo,
    since,
    format,
    types,
  }: Pick<Leased, 'position' | 'since' | 'format' | 'types'> & { upTo: number },
): Promise<Messages> {
  // The chronicle tells no ticks, and of a run of them a program needs only the last.
  const ticks = format === 'discord' ? 'none' : 'last';
  const events = await world.log.events.read({ after: position, upTo, limit: EVENTS_A_PAGE, ticks });
  const audience = { world, caller, since, types: types ?? undefined, viewpoint: new Viewpoint(world) };
  return {
    messages: await FORMAT_BY_NAME[format].messages(events, audience),
    end: events[EVENTS_A_PAGE - 1]?.position ?? upTo,
  };
}

export const nextMessages = tasksIn('libs/webhooks/next-messages.js')('webhook', messagesAfter);
