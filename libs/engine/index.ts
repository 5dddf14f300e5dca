export * from './commands/send-command.js';
export { Compound } from './compound/compound.js';
export { SendCompound } from './commands/send-compound.js';
export type { UnitOfWork } from './compound/unit-of-work.js';
export * from './engine.module.js';
export { isSpent, newSeed } from './dice/seeds.js';
export { CreateWorld, worldExists } from './worlds/create-world.handler.js';
export { KafkaCommandsModule } from './kafka/kafka-commands.module.js';
export { ReplyMessage } from './kafka/reply-message.js';
