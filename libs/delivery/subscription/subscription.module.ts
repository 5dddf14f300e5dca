import { Config, Health } from '@leyline/platform';
import { Signals } from '@leyline/store';
import { Module } from '@nestjs/common';
import { kafkaClient } from '../kafka/client.js';
import { EventSubscription } from './event-subscription.js';
import { InProcessSubscription } from './in-process.js';
import { KafkaSubscription } from './kafka-subscription.js';

@Module({
  providers: [
    {
      provide: EventSubscription,
      inject: [Config, Signals, Health],
      useFactory: (config: Config, signals: Signals, health: Health) => {
        const kafka = kafkaClient(config);
        return kafka ? new KafkaSubscription(kafka, config, health) : new InProcessSubscription(signals);
      },
    },
  ],
  exports: [EventSubscription],
})
export class SubscriptionModule {}
