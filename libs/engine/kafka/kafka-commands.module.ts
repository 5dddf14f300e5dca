import { CommandsServer } from '@leyline/delivery';
import { Module } from '@nestjs/common';
import { KafkaCommandsController } from './kafka-commands.controller.js';

/** Commands over Kafka. It goes with `EngineModule`, and with `CommandsServer` as the app's transport. */
@Module({ controllers: [KafkaCommandsController], providers: [CommandsServer] })
export class KafkaCommandsModule {}
