import { Module } from '@nestjs/common';
import { RosterController } from './roster.controller.js';

/** Characters from and to files. It goes with `EngineModule`, to which it sends its imports. */
@Module({ controllers: [RosterController] })
export class RosterModule {}
