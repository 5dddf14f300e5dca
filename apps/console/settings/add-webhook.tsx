import type { Json, RulesetDescription, Schema, Token, Webhook } from '@leyline/client';
import { useState } from 'react';
import { Asking } from '../forms/asking.js';
import { Card } from '../parts/page.js';
import { hasExpired } from '../players/use-tokens.js';
import { listAt, textAt } from '../schema/json.js';
import { ShownOnce } from '../session/shown-once.js';
import { useTable } from '../world/table.js';

export const FORMATS = { cloudevents: 'A program of your own', discord: 'A Discord channel' };
const FIRST = { format: 'cloudevents', as: 'spectator' };

/** Those whose view a webhook can send, by the value of its `as`. */
export function viewersAmong(tokens: readonly Token[]): Record<string, string> {
  return {
    spectator: 'Only what is public',
    judge: 'All that a Judge sees',
    ...Object.fromEntries(tokens.map(({ id, name }) => [id, `What ${name} sees`])),
  };
}

const choiceOf = (titles: Record<string, string>): Schema => ({
  enum: Object.keys(titles),
  'x-titles': titles,
});

function schemaFor({ events }: RulesetDescription, tokens: readonly Token[]): Schema {
  return {
    properties: {
      url: { type: 'string', title: 'Address', description: 'Where events are posted' },
      format: { ...choiceOf(FORMATS), title: 'It leads to' },
      as: { ...choiceOf(viewersAmong(tokens.filter((token) => !hasExpired(token)))), title: 'It is sent' },
      types: {
        type: 'array',
        title: 'Only these events',
        minItems: 1,
        items: { enum: [...new Set(events.map(({ type }) => type))].sort() },
        description: 'By default, all',
      },
    },
    required: ['url', 'format', 'as'],
  };
}

interface AddWebhookProps {
  /** Undefined while they are not known. */
  readonly webhooks?: readonly Webhook[];
  readonly tokens: readonly Token[];
  readonly onAdded: () => Promise<unknown>;
}

export function AddWebhook({ webhooks, tokens, onAdded }: AddWebhookProps) {
  const { world, ruleset } = useTable();
  const [added, setAdded] = useState<Webhook & { secret: string }>();
  const isRemoved = webhooks?.every(({ id }) => id !== added?.id);
  const add = async (body: Json, idempotencyKey: string) => {
    const types = listAt(body, 'types').map(String);
    const made = await world.webhooks.create(
      {
        url: textAt(body, 'url')?.trim() ?? '',
        format: body.format === 'discord' ? 'discord' : 'cloudevents',
        as: textAt(body, 'as'),
        types: types.length > 0 ? types : undefined,
      },
      { idempotencyKey },
    );
    await onAdded();
    setAdded(made);
  };
  return (
    <Card title="Add a webhook">
      <Asking
        schema={schemaFor(ruleset, tokens)}
        submit="Add it"
        first={FIRST}
        subject={[world.id]}
        act={add}
      />
      {added?.format === 'cloudevents' && !isRemoved && (
        <ShownOnce
          key={added.id}
          id="webhook-secret"
          label={`The secret for ${new URL(added.url).host}`}
          secret={added.secret}
          hint="It is shown only now. With it, your program checks that a request comes from this world."
        />
      )}
    </Card>
  );
}
