import { Module } from '@nestjs/common';
import { TickSender, HttpTickSender, InProcessTickSender } from './tick-senders.js';
import { Timekeeper } from './timekeeper.js';

/** As an app of its own, which reaches the command apps at LEYLINE_COMMAND_URLS. */
@Module({ providers: [Timekeeper, { provide: TickSender, useClass: HttpTickSender }] })
export class TimekeeperModule {}

/** In a process that has the engine too. */
@Module({ providers: [Timekeeper, { provide: TickSender, useClass: InProcessTickSender }] })
export class InProcessTimekeeperModule {}
