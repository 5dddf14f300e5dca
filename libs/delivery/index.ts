export { RelayModule } from './relay/relay.js';
export * from './subscription/event-subscription.js';
export * from './subscription/subscription.module.js';
