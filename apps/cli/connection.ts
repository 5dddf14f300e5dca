import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Leyline } from '@leyline/client';
import { Failure, invalid, messageOf } from './failure.js';

export interface ConnectionOptions {
  readonly url?: string;
  readonly token?: string;
  readonly dataDir?: string;
  readonly retries: number;
}

/** As for the server, a variable that is empty counts as unset. */
export function variable(name: string): string | undefined {
  return process.env[name] || undefined;
}

function addressOf({ url = variable('LEYLINE_URL') }: ConnectionOptions): URL {
  const address = url ?? `http://127.0.0.1:${variable('PORT') ?? 3000}`;
  if (/^https?:\/\/[^/?#@]+[^?#]*$/i.test(address) && URL.canParse(address)) return new URL(address);
  throw invalid(
    url === undefined
      ? 'PORT must be a port number. Or give the address with --url.'
      : 'The address must be like http://127.0.0.1:3000, without a user, query or fragment.',
  );
}

export function dataFolderOf({ dataDir }: ConnectionOptions): string {
  return resolve(dataDir ?? variable('LEYLINE_DATA_DIR') ?? '.leyline');
}

/** The key in the data folder is the local server's. No other is sent it unasked. */
function localOperatorKey({ hostname }: URL, options: ConnectionOptions): string {
  const wayOut = 'Give a token or the operator key in LEYLINE_TOKEN, or with --token';
  if (!/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) {
    throw new Failure('denied', `${hostname} is not this machine. ${wayOut}.`);
  }
  const file = resolve(dataFolderOf(options), 'operator.key');
  try {
    return readFileSync(file, 'utf8').trim();
  } catch (error) {
    throw new Failure(
      'denied',
      `Cannot read the operator key (${messageOf(error)}). ${wayOut}, or name the server’s --data-dir.`,
    );
  }
}

function tokenFor(address: URL, options: ConnectionOptions): string {
  const token =
    options.token ??
    variable('LEYLINE_TOKEN') ??
    variable('LEYLINE_OPERATOR_KEY') ??
    localOperatorKey(address, options);
  if (/^[\x21-\x7e]+$/.test(token.trim())) return token.trim();
  throw new Failure('denied', 'The token is empty, or has a character that no token has. Copy it again.');
}

/** Unless it may follow no redirect and has no window, `fetch` keeps a copy of all that it uploads. */
function fetchOnce(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: 'error', window: null });
}

export function connect(options: ConnectionOptions, { anonymous = false } = {}): Leyline {
  const address = addressOf(options);
  return new Leyline({
    url: address.href.replace(/\/$/, ''),
    token: anonymous ? undefined : tokenFor(address, options),
    retries: options.retries,
    fetch: fetchOnce,
  });
}

/** Node gives up on an answer after five minutes, and work on a whole world can take longer. */
export async function waitAsLongAsItTakes(): Promise<void> {
  const { Agent, setGlobalDispatcher } = await import('undici');
  setGlobalDispatcher(new Agent({ headersTimeout: 0, bodyTimeout: 0 }));
}
