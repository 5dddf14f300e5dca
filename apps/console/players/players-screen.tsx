import { isErased, type Token } from '@leyline/client';
import { Eye } from 'lucide-react';
import { useState, type ComponentType } from 'react';
import { Link } from 'wouter';
import { Card, Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { useTable } from '../world/table.js';
import { Invite } from './invite.js';
import {
  ChangeDialog,
  EraseDialog,
  RevokeDialog,
  RotateDialog,
  type TokenDialogProps,
} from './token-dialogs.js';
import { TokenList } from './token-list.js';
import { hasExpired, useTokens } from './use-tokens.js';

type TokenDialog = ComponentType<TokenDialogProps>;

export function PlayersScreen() {
  const { world } = useTable();
  const { data: tokens, error, refetch } = useTokens();
  const { data: revoked = [] } = useTokens(true);
  const [asked, ask] = useState<{ Dialog: TokenDialog; token: Token }>();
  const button = (text: string, Dialog: TokenDialog, token: Token) => (
    <button className="small" aria-label={`${text} ${token.name}`} onClick={() => ask({ Dialog, token })}>
      {text}
    </button>
  );
  const actions = (token: Token) => (
    <>
      {!hasExpired(token) && (
        <Link
          href={`~/as/${token.id}/worlds/${world.id}`}
          className="button small"
          aria-label={`View as ${token.name}`}
        >
          <Eye aria-hidden /> View as
        </Link>
      )}
      {button('Change', ChangeDialog, token)}
      {button('Replace', RotateDialog, token)}
      {button('Revoke', RevokeDialog, token)}
    </>
  );
  return (
    <Page
      title="Players"
      lead="A player sees their own characters in full, and of the rest only what is public."
    >
      <div className="columns even">
        <div className="stack">
          <Card title="At the table">
            <Failure error={error} retry={refetch} />
            {!tokens && !error && <Loading what="Reading the list" />}
            {tokens?.length === 0 && (
              <Empty>
                No one has been invited{revoked.length > 0 ? ', but those whose links are revoked' : ' yet'}.
              </Empty>
            )}
            <TokenList tokens={tokens ?? []} actions={actions} />
          </Card>
          {revoked.length > 0 && (
            <Card title="Revoked">
              <TokenList
                tokens={revoked}
                actions={(token) => !isErased(token) && button('Erase', EraseDialog, token)}
              />
            </Card>
          )}
        </div>
        <Invite />
      </div>
      {asked && <asked.Dialog token={asked.token} onClose={() => ask(undefined)} />}
    </Page>
  );
}
