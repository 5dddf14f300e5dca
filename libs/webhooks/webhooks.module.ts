import { Module } from '@nestjs/common';
import { Dispatcher } from './dispatcher.js';
import { Sender } from './sender.js';
import { WebhooksController } from './webhooks.controller.js';
import { Webhooks } from './webhooks.js';

@Module({ controllers: [WebhooksController], providers: [Webhooks, Sender, Dispatcher] })
export class WebhooksModule {}
