import type { Token } from '@leyline/client';
import { useQuery } from '@tanstack/react-query';
import { Eye } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { Card, Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { UNANNOUNCED } from '../parts/unannounced.js';
import { inWords } from '../schema/words.js';
import { Residents } from '../sheets/residents.js';
import { useTable } from '../world/table.js';
import { Invite } from './invite.js';

const A_PAGE = 50;

export function PlayersScreen() {
  const { world } = useTable();
  const [leaving, setLeaving] = useState<Token>();
  const [shown, show] = useState(A_PAGE);
  const {
    data: tokens,
    error,
    refetch,
  } = useQuery({
    queryKey: [world.id, 'tokens'],
    queryFn: ({ signal }) => world.tokens.list({ limit: 1000, signal }).all(),
    ...UNANNOUNCED,
  });
  const revoke = async ({ id }: Token, idempotencyKey: string) => {
    await world.tokens.revoke(id, { idempotencyKey });
    setLeaving(undefined);
    await refetch();
  };
  return (
    <Page
      title="Players"
      lead="A player sees their own characters in full, and of the rest only what is public."
    >
      <div className="columns even">
        <Card title="At the table">
          <Failure error={error} retry={refetch} />
          {!tokens && !error && <Loading what="Reading the list" />}
          {tokens?.length === 0 && <Empty>No one has been invited yet.</Empty>}
          <ul className="rows">
            {tokens
              ?.toReversed()
              .slice(0, shown)
              .map((token) => (
                <li key={token.id} className="spread">
                  <div>
                    <strong dir="auto">{token.name}</strong>{' '}
                    <span className="badge plain">{inWords(token.role)}</span>
                    <Residents ids={token.characters} most={6} />
                  </div>
                  <div className="actions">
                    <Link
                      href={`~/as/${token.id}/worlds/${world.id}`}
                      className="button small"
                      aria-label={`View as ${token.name}`}
                    >
                      <Eye aria-hidden /> View as
                    </Link>
                    <button
                      className="small"
                      aria-label={`Revoke ${token.name}`}
                      onClick={() => setLeaving(token)}
                    >
                      Revoke
                    </button>
                  </div>
                </li>
              ))}
          </ul>
          {(tokens?.length ?? 0) > shown && <button onClick={() => show(shown * 4)}>Show more</button>}
        </Card>
        <Invite inForce={error ? undefined : tokens} onIssued={refetch} />
      </div>
      {leaving && (
        <Dialog title={`Revoke the link of ${leaving.name}?`} onClose={() => setLeaving(undefined)}>
          <p>It stops working at once, even where it is open. Their characters stay in play.</p>
          <Asking
            schema={{}}
            submit="Revoke it"
            subject={[leaving.id]}
            act={(_, key) => revoke(leaving, key)}
          />
        </Dialog>
      )}
    </Page>
  );
}
