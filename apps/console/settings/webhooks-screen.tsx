import type { Token, Webhook } from '@leyline/client';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Asking } from '../forms/asking.js';
import { useWrite } from '../forms/use-write.js';
import { Dialog } from '../parts/dialog.js';
import { Card } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { UNANNOUNCED } from '../parts/unannounced.js';
import { useTokens } from '../players/use-tokens.js';
import { textAt } from '../schema/json.js';
import { inWords } from '../schema/words.js';
import { realMomentInWords } from '../world/calendar.js';
import { useTable } from '../world/table.js';
import { AddWebhook, FORMATS, viewersAmong } from './add-webhook.js';
import { SettingsPage } from './sections.js';

const STATES = {
  active: ['Working', 'good'],
  failing: ['Failing', 'warn'],
  stopped: ['Stopped', 'bad'],
} as const;
/** One that fails may work again at any moment, and someone is probably waiting for that. */
const WHILE_FAILING_MS = 2000;

/** Whoever reads a Discord address, or a password or a key in another, can post there. A screen is often shared. */
function addressOf({ url, format }: Webhook): string {
  const { host, pathname, search } = new URL(url);
  if (format === 'discord') return `${host}${pathname.replace(/[^/]+\/?$/, '…')}`;
  return `${host}${pathname}${search && '?…'}`;
}

function withNames(detail: string, tokens: readonly Token[]): string {
  return detail.replace(/token ([\da-f-]{36})/, (_, id) => {
    const token = tokens.find((each) => each.id === id);
    return token ? `link of ${token.name}` : 'link that it depends on';
  });
}

interface RowProps {
  readonly webhook: Webhook;
  readonly tokens: readonly Token[];
  readonly onChanged: () => Promise<unknown>;
}

function WebhookRow({ webhook, tokens, onChanged }: RowProps) {
  const { webhooks } = useTable().world;
  const { id, state, format, as, types, lastFailure, nextAttemptAt } = webhook;
  const [isRemoving, setRemoving] = useState(false);
  const retry = useWrite(['retry', id], (_: null, idempotencyKey) =>
    webhooks.retry(id, { idempotencyKey }).then(onChanged),
  );
  const remove = (_: unknown, idempotencyKey: string) =>
    webhooks.delete(id, { idempotencyKey }).then(onChanged);
  const address = addressOf(webhook);
  const [said, tone] = STATES[state];
  return (
    <li className="spread">
      <div className="particulars">
        <div className="badges">
          <strong>{address}</strong>
          <span className={`badge ${tone}`} role="status">
            {said}
          </span>
        </div>
        <p className="muted">
          {FORMATS[format]} · {textAt(viewersAmong(tokens), as) ?? 'What one link sees'}
        </p>
        {types && <p className="hint">Only: {types.map(inWords).join(', ')}</p>}
        {lastFailure && (
          <p className={state === 'active' ? 'hint' : 'issue'}>
            Last failed {realMomentInWords(lastFailure.at)}: {withNames(lastFailure.detail, tokens)}
          </p>
        )}
        {nextAttemptAt !== null && (
          <p className="hint">It tries again by itself {realMomentInWords(nextAttemptAt)}.</p>
        )}
        <Failure error={retry.error} />
      </div>
      <div className="actions">
        {state !== 'active' && (
          <button
            className="small"
            aria-label={`Retry ${address}`}
            aria-disabled={retry.isBusy}
            onClick={() => retry.start(null)}
          >
            Retry
          </button>
        )}
        <button className="small" aria-label={`Remove ${address}`} onClick={() => setRemoving(true)}>
          Remove
        </button>
      </div>
      {isRemoving && (
        <Dialog title="Remove this webhook?" onClose={() => setRemoving(false)}>
          <p>Nothing more is sent to {address}, not even what is still waiting.</p>
          <Asking schema={{}} submit="Remove it" subject={[id]} act={remove} />
        </Dialog>
      )}
    </li>
  );
}

export function WebhooksScreen() {
  const { world } = useTable();
  const { data: tokens = [] } = useTokens();
  const { data: revoked = [] } = useTokens(true);
  const {
    data: webhooks,
    error,
    refetch,
  } = useQuery({
    queryKey: [world.id, 'webhooks'],
    queryFn: ({ signal }) => world.webhooks.list({ signal }).all(),
    ...UNANNOUNCED,
    refetchInterval: ({ state: { data } }) =>
      data?.some(({ state }) => state === 'failing') ? WHILE_FAILING_MS : UNANNOUNCED.refetchInterval,
  });
  return (
    <SettingsPage
      title="Webhooks"
      lead="Each posts what happens here to an address of yours, in order, and skips nothing."
    >
      <div className="columns even">
        <Card title="Sending to">
          <Failure error={error} retry={refetch} />
          {!webhooks && !error && <Loading what="Reading the webhooks" />}
          {webhooks?.length === 0 && <Empty>This world has no webhook.</Empty>}
          <ul className="rows">
            {webhooks?.map((webhook) => (
              <WebhookRow
                key={webhook.id}
                webhook={webhook}
                tokens={[...tokens, ...revoked]}
                onChanged={refetch}
              />
            ))}
          </ul>
        </Card>
        <AddWebhook webhooks={error ? undefined : webhooks} tokens={tokens} onAdded={refetch} />
      </div>
    </SettingsPage>
  );
}
