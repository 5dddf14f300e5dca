import { Module } from '@nestjs/common';
import { Courier, HttpCourier, InProcessCourier } from './couriers.js';
import { Timekeeper } from './timekeeper.js';

/** As an app of its own, which reaches the command apps at LEYLINE_COMMAND_URLS. */
@Module({ providers: [Timekeeper, { provide: Courier, useClass: HttpCourier }] })
export class TimekeeperModule {}

/** In a process that has the engine too. */
@Module({ providers: [Timekeeper, { provide: Courier, useClass: InProcessCourier }] })
export class InProcessTimekeeperModule {}
