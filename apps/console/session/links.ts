import { isRecord } from '../schema/json.js';
import { keyring } from './keyring.js';
import { SERVER } from './session.js';

export function invitationLink(token: string): string {
  return `${SERVER}#/join/${token}`;
}

async function redeem(code: string): Promise<string> {
  const response = await fetch(`${SERVER}console/sign-in`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ code }),
  });
  const answer: unknown = await response.json();
  const { token, detail } = isRecord(answer) ? answer : {};
  if (typeof token !== 'string') throw new Error(String(detail));
  return token;
}

/** Takes the secret out of the address, if it holds one, and signs in with it. */
export function followLink(): Promise<void> | undefined {
  const [, kind, secret] = /^#\/(join|sign-in)\/([\w-]+)$/.exec(location.hash) ?? [];
  if (secret === undefined) return undefined;
  history.replaceState(null, '', '#/');
  if (kind === 'sign-in') return redeem(secret).then((token) => keyring.receive(token));
  keyring.receive(secret);
  return Promise.resolve();
}
