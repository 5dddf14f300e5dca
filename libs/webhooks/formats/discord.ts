import { escaped, revisionBy, type Revision, type Told } from '@leyline/history';
import {
  capitalized,
  CommandUndone,
  CORRECTION_TYPES,
  dateInWords,
  DAY,
  retoldIn,
  StateRestored,
  ViewChanged,
  type Calendar,
  type WorldEvent,
} from '@leyline/kernel';
import type { Recipient, Format, Message } from './format.js';

/** Discord counts characters, which are never more than these code units. */
const LONGEST_MESSAGE = 2000;
const LONGEST_LINE = 1200;
const SUPPRESS_EMBEDS = 1 << 2;

const UNTOLD = [StateRestored.type, ViewChanged.type, ...CORRECTION_TYPES];
const MORE = 'More has changed than is told here: read the chronicle again.';

/** What must stay in one message. */
interface Passage {
  readonly position: number;
  /** Undefined for a correction, which is of no one day. */
  readonly day?: number;
  readonly text: string;
}

/** A cut must leave no half of a character, and no backslash that would escape what follows. */
function line(text: string, longest = LONGEST_LINE): string {
  const whole = escaped(text);
  return whole.length <= longest
    ? whole
    : `${whole.slice(0, longest - 1).replace(/(\\+|[\ud800-\udbff])$/, '')}…`;
}

function retraction(correction: Told, { withdrawn, added, isWhole }: Revision): string {
  const isUndo = correction.type === CommandUndone.type;
  const lines = [
    ...withdrawn.map((sentence) => `- ${isUndo ? 'Undone' : 'No longer so'}: ~~${line(sentence, 400)}~~`),
    ...added.map((sentence) => `- Instead: ${line(sentence, 400)}`),
  ];
  let text = `**${line(correction.sentence ?? '', 400)}**`;
  for (const each of lines) {
    if (text.length + each.length + MORE.length + 2 > LONGEST_MESSAGE) return `${text}\n${MORE}`;
    text += `\n${each}`;
  }
  return isWhole ? text : `${text}\n${MORE}`;
}

async function passagesOf(events: readonly WorldEvent[], audience: Recipient): Promise<Passage[]> {
  const { caller, viewpoint, types } = audience;
  const fresh = events.filter((event) => !retoldIn(event) && !UNTOLD.includes(event.type));
  const passages = (await viewpoint.news(caller, fresh, { type: types, sentences: true }))
    .filter(({ type, status }) => !status && !UNTOLD.includes(type))
    .map(({ position, time, sentence = '' }): Passage => ({
      position,
      day: time - (time % DAY),
      text: line(sentence),
    }));
  for (const event of events.filter(({ type }) => CORRECTION_TYPES.includes(type))) {
    const revision = await revisionBy(event, audience);
    const [told] = revision ? await viewpoint.story(caller, [event]) : [];
    if (revision && told) passages.push({ position: event.position, text: retraction(told, revision) });
  }
  return passages.sort((one, other) => one.position - other.position);
}

/** Fills each message with as many as fit. Each message, and each day in it, begins with the date. */
function packed(
  passages: readonly Passage[],
  calendar: Calendar,
): { first: number; last: Passage; content: string }[] {
  const messages: ReturnType<typeof packed> = [];
  for (const passage of passages) {
    const { position, day, text } = passage;
    const date = day === undefined ? '' : dateInWords(day, calendar);
    const dated = date === '' ? text : `**${line(capitalized(date), 700)}**\n${text}`;
    const open = messages.at(-1);
    const longer = open && `${open.content}\n${open.last.day === day ? text : dated}`;
    if (longer !== undefined && open && longer.length <= LONGEST_MESSAGE)
      Object.assign(open, { last: passage, content: longer });
    else messages.push({ first: position, last: passage, content: dated });
  }
  return messages;
}

/** The chronicle's sentences, for a channel's incoming webhook. */
export const discord: Format = {
  contentType: 'application/json',
  // Without it, a message that Discord fails to save is answered as a success.
  query: { wait: 'true' },
  gone: [404, 410],
  async messages(events, audience): Promise<Message[]> {
    const passages = await passagesOf(events, audience);
    return packed(passages, await audience.viewpoint.calendar()).map(({ first, last, content }) => ({
      id: `${audience.world.id}/${first}-${last.position}`,
      body: JSON.stringify({ content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS }),
      position: last.position,
    }));
  },
};
