// Keeps requests open against a server. It is a process of its own, so that what it reads does not delay what is timed.
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord, range } from '@leyline/kernel';
import { Pool } from 'undici';

export interface Load {
  readonly name: string;
  readonly token: string;
  readonly atOnce: number;
  /** `{turn}` in it, or in a body that is an object, is the number of the request. */
  readonly path: string;
  readonly body?: object | string;
}

async function ask(pool: Pool, token: string, path: string, body?: string | Buffer): Promise<void> {
  const headers = { authorization: `Bearer ${token}` };
  const answer = await pool.request({ path, method: body ? 'POST' : 'GET', headers, body });
  // An undo is refused only once its whole reach has been read.
  if (answer.statusCode >= 300 && !(answer.statusCode === 422 && path.endsWith('UndoCommand')))
    throw new Error(`${path} answered ${await answer.body.text()}`);
  await finished(answer.body.resume());
  const job = answer.headers.location;
  for (let isRunning = answer.statusCode === 202; isRunning && typeof job === 'string';) {
    await sleep(500);
    const view = await (await pool.request({ path: job, method: 'GET', headers })).body.json();
    isRunning = isRecord(view) && view.state === 'running';
  }
}

process.once('message', ([url, { token, atOnce, path, body }]: [string, Load]) => {
  const pool = new Pool(url, { headersTimeout: 0, bodyTimeout: 0 });
  const file = typeof body === 'string' || body instanceof Uint8Array ? Buffer.from(body) : undefined;
  let [turns, answered] = [0, 0];
  const keepAsking = async () => {
    for (; ; answered++) {
      const turn = String(turns++);
      const sent = file ?? (body && JSON.stringify(body).replace('{turn}', turn));
      await ask(pool, token, path.replace('{turn}', turn), sent);
    }
  };
  void Promise.all(range(1, atOnce).map(keepAsking));
  process.on('message', () => process.send?.(answered));
  process.once('disconnect', () => process.exit());
  process.send?.(answered);
});
