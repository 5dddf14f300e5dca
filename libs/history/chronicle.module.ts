import { takingUp } from '@leyline/platform';
import { Module } from '@nestjs/common';
import { AsOfController } from './as-of/as-of.controller.js';
import { ForkController } from './copies/fork.controller.js';
import { NewWorlds } from './copies/new-worlds.js';
import { TransfersController } from './copies/transfers.controller.js';
import { EventsController } from './events/events.controller.js';
import { ExplainController } from './explain/explain.controller.js';
import { FeedController } from './feed/feed.controller.js';
import { Feeds } from './feed/feeds.js';
import { ForecastController } from './forecast/forecast.controller.js';
import { makeForecast } from './forecast/task.js';
import { JournalController } from './journal/journal.controller.js';
import { StoryController } from './story/story.controller.js';
import { VerifyController } from './verify/verify.controller.js';

/** Serves a world's past from its log, and forecasts its future. */
@Module({
  controllers: [
    EventsController,
    JournalController,
    AsOfController,
    ExplainController,
    StoryController,
    FeedController,
    VerifyController,
    ForecastController,
    ForkController,
    TransfersController,
  ],
  providers: [Feeds, NewWorlds, takingUp(makeForecast)],
})
export class ChronicleModule {}
