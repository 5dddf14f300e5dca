import { sharedComponents, type Ruleset } from '@leyline/kernel';
import { VERSION } from '@leyline/platform';
import type { TSchema } from '@sinclair/typebox';
import { CommandKey } from '../commands/command-record.js';
import { DeadLetter } from '../commands/dead-letter.js';
import { ReplyHeaders } from '../commands/reply.js';
import { COMMANDS_TOPIC, DEAD_LETTERS_TOPIC, EVENTS_TOPIC, REPLIES_TOPIC } from '../kafka/topics.js';
import { commandMessages, CORRELATION_ID, ENVELOPES, eventMessages, type MessageSpec } from './messages.js';

type Messages = readonly (readonly [id: string, message: MessageSpec])[];

interface Channel {
  readonly id: string;
  readonly address: string;
  readonly description: string;
  readonly messages: Messages;
}

const channelRef = (id: string) => ({ $ref: `#/channels/${id}` });

/**
 * AsyncAPI wants a record to fit exactly one message of its channel, and rulesets have messages that are alike.
 * So each ruleset has its own channels, on the topics that they all share.
 */
function channelsOf(ruleset: Ruleset): Channel[] {
  return [
    {
      id: `${ruleset.id}.events`,
      address: EVENTS_TOPIC,
      description: `The events of ${ruleset.id} worlds: in order for each world, and at least once.`,
      messages: eventMessages(ruleset),
    },
    {
      id: `${ruleset.id}.commands`,
      address: COMMANDS_TOPIC,
      description: `Commands for ${ruleset.id} worlds, decided in the order of their records.`,
      messages: commandMessages(ruleset),
    },
  ];
}

function operationsOf({ id, name }: Ruleset): [string, object][] {
  return [
    [
      `${id}.publishEvents`,
      { action: 'send', channel: channelRef(`${id}.events`), summary: `Events: ${name}` },
    ],
    [
      `${id}.decideCommands`,
      {
        action: 'receive',
        channel: channelRef(`${id}.commands`),
        summary: `Commands: ${name}`,
        reply: { channel: channelRef('replies') },
      },
    ],
  ];
}

function sharedChannels(reply: TSchema): Channel[] {
  const bindings = { kafka: { key: CommandKey } };
  return [
    {
      id: 'replies',
      address: REPLIES_TOPIC,
      description: 'For each command, the body that HTTP would answer with.',
      messages: [
        ['Reply', { headers: ReplyHeaders, correlationId: CORRELATION_ID, payload: reply, bindings }],
      ],
    },
    {
      id: 'deadLetters',
      address: DEAD_LETTERS_TOPIC,
      description: 'Records of the commands topic that could not be used, less credentials, and why.',
      messages: [['DeadLetter', { payload: DeadLetter }]],
    },
  ];
}

/** The topics from Leyline's side. The engine knows the shape of a `reply`. */
export function asyncApiDocument(rulesets: readonly Ruleset[], reply: TSchema): object {
  const channels = [...rulesets.flatMap(channelsOf), ...sharedChannels(reply)];
  const all = channels.flatMap((channel) => channel.messages);
  const shared = sharedComponents(all.map(([, { payload }]) => payload));
  const referred = (messages: Messages) =>
    Object.fromEntries(messages.map(([id]) => [id, { $ref: `#/components/messages/${id}` }]));
  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Leyline on Kafka',
      version: VERSION,
      description:
        'The topics carry the Judge’s view, and are for trusted servers. A world has one ruleset, which its ' +
        'WorldCreated event names. Drop an event that is a repeat, and take none that is `inherited` for news.',
      tags: rulesets.map(({ id, name }) => ({ name: id, description: name })),
    },
    defaultContentType: 'application/json',
    // Anyone may read this document, so it does not say where the brokers really are.
    servers: {
      kafka: {
        host: '{broker}',
        protocol: 'kafka',
        variables: { broker: { description: 'One of KAFKA_BROKERS', default: 'localhost:9092' } },
      },
    },
    channels: Object.fromEntries(
      channels.map(({ id, messages, ...channel }) => [id, { ...channel, messages: referred(messages) }]),
    ),
    operations: {
      ...Object.fromEntries(rulesets.flatMap(operationsOf)),
      reportDeadLetters: { action: 'send', channel: channelRef('deadLetters') },
    },
    components: {
      messages: Object.fromEntries(
        all.map(([id, message]) => [id, { ...message, payload: shared.referring(message.payload) }]),
      ),
      schemas: { ...ENVELOPES, ...shared.components() },
    },
  };
}
