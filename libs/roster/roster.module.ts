import { EngineModule } from '@leyline/engine';
import { Module } from '@nestjs/common';
import { RosterController } from './roster.controller.js';

/** Characters from and to files. */
@Module({ imports: [EngineModule], controllers: [RosterController] })
export class RosterModule {}
