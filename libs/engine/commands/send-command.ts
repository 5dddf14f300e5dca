import type { EventData, Refusal, WorldEvent } from '@leyline/kernel';
import type { BackgroundJobView, JobView, Admission } from '@leyline/platform';
import { newId } from '@leyline/store';
import { Command } from '@nestjs/cqrs';

export interface Reply {
  readonly commandId: string;
  readonly position: number;
  readonly time: number;
  readonly result: EventData;
  readonly events: readonly WorldEvent[];
}

/** The reply to an advance or a retcon that is still going. */
export interface Deferred {
  readonly job: JobView | BackgroundJobView;
}

/** Any ruleset's command, from any transport. */
export class SendCommand extends Command<Reply | Deferred | Refusal> {
  constructor(
    readonly admission: Admission,
    readonly name: string,
    readonly json: unknown,
    readonly idempotencyKey?: string,
    readonly commandId: string = newId(),
  ) {
    super();
  }
}

/** In the reply to an advance or a retcon. */
export const EVENTS_SHOWN = 1000;
