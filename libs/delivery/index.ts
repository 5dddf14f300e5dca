export { asyncApiDocument } from './asyncapi/document.js';
export { RelayModule } from './relay/relay.js';
export * from './subscription/event-subscription.js';
export * from './subscription/subscription.module.js';
export {
  CommandHeaders,
  CommandKey,
  CommandMessage,
  type CommandRequest,
} from './commands/command-record.js';
export { CommandsServer } from './commands/commands-server.js';
export { DeadLetter } from './commands/dead-letter.js';
export { ReplyHeaders, type Answer } from './commands/reply.js';
export { COMMANDS_TOPIC, DEAD_LETTERS_TOPIC, EVENTS_TOPIC, REPLIES_TOPIC } from './kafka/topics.js';
export { cloudEventOf, epochsOf } from './kafka/cloud-event.js';
