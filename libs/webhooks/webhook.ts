import { field, Field, nullable, oneOf, Optional, type FieldType } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

const FORMATS = ['cloudevents', 'discord'] as const;
export type FormatName = (typeof FORMATS)[number];

const LONGEST_URL = 2000;

const url: FieldType<string> = {
  schema: Type.String({ maxLength: LONGEST_URL }),
  expected: `an http or https URL of up to ${LONGEST_URL} characters`,
  holds: (value) =>
    typeof value === 'string' &&
    value.length <= LONGEST_URL &&
    /^https?:\/\/\S+$/i.test(value) &&
    URL.canParse(value),
};

export class NewWebhook {
  @Field(url) url!: string;
  @Optional(field.listOf(field.anyText(200), 500, 1), 'Only events of these types; by default, all')
  types?: string[];
  @Optional(field.id, 'Whose view is sent: `spectator`, `judge` or a token’s id') as = 'spectator';
  @Optional(field.word(FORMATS)) format: FormatName = 'cloudevents';
  @Optional(
    field.integer(0, Number.MAX_SAFE_INTEGER),
    'Begin after this position; by default, at the present',
  )
  after?: number;
}

const moment = Type.String({ format: 'date-time' });

const Failure = Type.Object({
  at: moment,
  status: nullable(Type.Integer({ minimum: 100, maximum: 999 }), {
    description: 'Null if there was no answer',
  }),
  detail: Type.String(),
});
export type DeliveryFailure = Static<typeof Failure>;

export const WebhookView = Type.Object(
  {
    id: Type.String(),
    url: Type.String(),
    types: nullable(Type.Array(Type.String())),
    as: Type.String(),
    format: oneOf(FORMATS),
    createdAt: moment,
    position: Type.Integer({ description: 'All up to here has been delivered' }),
    state: oneOf(['active', 'failing', 'stopped'], { description: 'One that has stopped waits for `retry`' }),
    lastFailure: nullable(Failure, { description: 'It stays when the webhook works again' }),
    nextAttemptAt: nullable(moment, { description: 'While it is failing' }),
  },
  { title: 'Webhook' },
);
export type WebhookView = Static<typeof WebhookView>;

export const WebhookWithSecret = Type.Object({
  ...WebhookView.properties,
  secret: Type.String({ description: 'Requests are signed with it, as Standard Webhooks specifies' }),
});
export type WebhookWithSecret = Static<typeof WebhookWithSecret>;

/** A webhook, as one instance holds it for a turn. */
export interface Leased extends Pick<
  WebhookWithSecret,
  'id' | 'url' | 'secret' | 'format' | 'types' | 'as' | 'position'
> {
  readonly worldId: string;
  readonly worldKey: number;
  /** Who made it, or last had it retried. It is sent only while that token is in force. */
  readonly owner: string;
  /** The position after which it began. */
  readonly since: number;
  readonly failures: number;
}
