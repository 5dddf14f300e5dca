import { asyncApiDocument } from '@leyline/delivery';
import { jsonWithInt64, Route, Rulesets } from '@leyline/platform';
import { Controller, Header } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import { ReplyMessage } from './reply-message.js';

@Controller()
export class AsyncApiController {
  /** It is large, and anyone may ask for it, so it is written out once. */
  private json?: string;

  constructor(private readonly rulesets: Rulesets) {}

  @Route('GET', '/asyncapi.json', {
    summary: 'Describe the Kafka topics',
    tag: 'Rulesets',
    allow: 'anyone',
    answers: { 200: Type.Record(Type.String(), Type.Unknown(), { description: 'An AsyncAPI 3 document' }) },
  })
  @Header('Content-Type', 'application/json; charset=utf-8')
  document(): string {
    return (this.json ??= jsonWithInt64(asyncApiDocument([...this.rulesets.values()], ReplyMessage)));
  }
}
