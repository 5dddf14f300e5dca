import { takingUp } from '@leyline/platform';
import { Module } from '@nestjs/common';
import { AdvancesController } from './advance/advances.controller.js';
import { BatchesController } from './commands/batches.controller.js';
import { CommandsController } from './commands/commands.controller.js';
import { SendBatchHandler } from './commands/send-batch.handler.js';
import { SendCommandHandler } from './commands/send-command.handler.js';
import { OddsController } from './dice/odds.controller.js';
import { AsyncApiController } from './kafka/asyncapi.controller.js';
import { EngineMetrics } from './metrics.js';
import { previewRetcon } from './retcon/preview.js';
import { RetconController } from './retcon/retcon.controller.js';
import { UndoController } from './undo/undo.controller.js';
import { DeletedWorldSweeper } from './worlds/deleted-world-sweeper.js';
import { CreateWorldController } from './worlds/create-world.controller.js';
import { CreateWorldHandler } from './worlds/create-world.handler.js';
import { DeleteWorldController } from './worlds/delete-world.controller.js';
import { RenameWorldController } from './worlds/rename-world.controller.js';
import { Writers } from './writer/writers.js';

/** The write side: it creates worlds, decides commands and advances time. */
@Module({
  controllers: [
    CreateWorldController,
    RenameWorldController,
    DeleteWorldController,
    CommandsController,
    BatchesController,
    AdvancesController,
    UndoController,
    RetconController,
    OddsController,
    AsyncApiController,
  ],
  providers: [
    Writers,
    EngineMetrics,
    CreateWorldHandler,
    DeletedWorldSweeper,
    SendCommandHandler,
    SendBatchHandler,
    takingUp(previewRetcon),
  ],
  exports: [Writers],
})
export class EngineModule {}
