import { useState } from 'react';
import { Card } from '../parts/page.js';
import { InvitationLink } from '../session/shown-once.js';
import { useTable } from '../world/table.js';
import { TokenForm, type Terms } from './token-form.js';
import { useRereadTokens, useTokens } from './use-tokens.js';

export function Invite() {
  const { tokens } = useTable().world;
  const { data: unrevoked, error } = useTokens();
  const reread = useRereadTokens();
  const [issued, setIssued] = useState<{ id: string; name: string; token: string }>();
  const isEnded = !error && unrevoked?.every(({ id, rotatedAt }) => id !== issued?.id || rotatedAt !== null);
  const issue = async (terms: Terms, idempotencyKey: string) => {
    const made = await tokens.issue(terms, { idempotencyKey });
    await reread();
    setIssued(made);
  };
  return (
    <Card title="Invite">
      <TokenForm submit="Make a link" act={issue} />
      {issued && !isEnded && (
        <InvitationLink id="invitation" label={`The link for ${issued.name}`} token={issued.token} />
      )}
    </Card>
  );
}
