import { isRefusal, Leyline } from '@leyline/client';
import { useActionState, useState } from 'react';
import { Brand } from '../parts/brand.js';
import { messageOf } from '../parts/states.js';
import { keyring } from './keyring.js';
import { Seats } from './seats.js';
import { SERVER } from './session.js';

const UNKNOWN =
  'That is not the operator key, nor a token in force. Check it, or ask the Judge for a new link.';

interface SignInProps {
  readonly why?: string;
  readonly onSignedIn: () => Promise<void>;
  readonly onSwitch: (token: string) => void;
}

export function SignIn({ why, onSignedIn, onSwitch }: SignInProps) {
  const [secret, setSecret] = useState('');
  const [remember, setRemember] = useState(false);
  const [refusal, submit, pending] = useActionState(async () => {
    const token = secret.trim();
    try {
      await new Leyline({ url: SERVER, token, retries: 1 }).caller();
    } catch (error) {
      return error instanceof TypeError || isRefusal(error, 'unauthenticated') ? UNKNOWN : messageOf(error);
    }
    keyring.keep(token);
    if (remember) keyring.remember(token);
    await onSignedIn();
    return undefined;
  }, undefined);
  const problem = refusal ?? why;

  return (
    <main className="door">
      <title>Sign in · Leyline</title>
      <form className="card form" action={submit}>
        <Brand />
        <div>
          <h1>Sign in</h1>
          <p className="muted">
            Open the link that Leyline printed at its start, or the one from your Judge. Or enter a key here.
          </p>
        </div>
        <div className="field">
          <label htmlFor="secret">Operator key or token</label>
          <input
            id="secret"
            type="password"
            autoComplete="current-password"
            autoFocus
            value={secret}
            onChange={({ target }) => setSecret(target.value)}
            aria-invalid={refusal !== undefined}
            aria-describedby={problem && 'problem'}
          />
          {problem && (
            <p id="problem" className="issue" role="alert">
              {problem}
            </p>
          )}
        </div>
        <label className="check">
          <input type="checkbox" checked={remember} onChange={({ target }) => setRemember(target.checked)} />
          Stay signed in on this device
        </label>
        <button className="primary" disabled={pending}>
          Sign in
        </button>
        {keyring.token() !== null && (
          <>
            <h2>Or carry on with another invitation</h2>
            <Seats onSwitch={onSwitch} />
          </>
        )}
      </form>
    </main>
  );
}
