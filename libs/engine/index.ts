export * from './commands/send-command.js';
export * from './engine.module.js';
export { CreateWorld } from './worlds/create-world.handler.js';
