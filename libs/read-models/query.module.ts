import { Module } from '@nestjs/common';
import { ReadModelsController } from './operations/read-models.controller.js';
import { GetViewHandler } from './queries/get-view.js';
import { ListViewsHandler } from './queries/list-views.js';
import { Reader } from './queries/reader.js';
import { ViewsController } from './queries/views.controller.js';
import { WorldsController } from './queries/worlds.controller.js';

/** The read side: it serves the present state of worlds. */
@Module({
  controllers: [WorldsController, ViewsController, ReadModelsController],
  providers: [Reader, GetViewHandler, ListViewsHandler],
})
export class QueryModule {}
