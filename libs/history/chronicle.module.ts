import { Module } from '@nestjs/common';
import { EventsController } from './events/events.controller.js';
import { Present } from './present.js';

/** Serves a world's past, from its log. */
@Module({ controllers: [EventsController], providers: [Present] })
export class ChronicleModule {}
