import { isRefusal, type Reply, type RetconReport } from '@leyline/client';
import { useEffect, useState } from 'react';
import { numberAt } from '../schema/json.js';
import { useTable } from '../world/table.js';
import type { Correction } from './gathered.js';

interface Recording {
  readonly progress?: number;
  readonly done?: Pick<Reply, 'commandId' | 'position'> & { readonly report: RetconReport };
  readonly error?: unknown;
}

function isReport(result: unknown): result is RetconReport {
  return numberAt(result, 'differenceCount') !== undefined;
}

/** Sends a confirmed correction until it has an answer. Its key is kept with it, so after a reload this joins the same job. */
export function useRecording({ changes, confirmed, keep }: Correction): Recording & { retry: () => void } {
  const { world } = useTable();
  const [recording, setRecording] = useState<Recording>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (!confirmed) return;
    const leaving = new AbortController();
    const { signal } = leaving;
    const onProgress = ({ progress }: { progress?: number }) => setRecording({ progress });
    setRecording({});
    world
      .send('Retcon', { ...confirmed.body, changes }, { idempotencyKey: confirmed.key, signal, onProgress })
      .then(
        ({ commandId, position, result }) => {
          keep({ changes: [] });
          setRecording(isReport(result) ? { done: { commandId, position, report: result } } : {});
        },
        (error: unknown) => {
          if (signal.aborted) return;
          if (isRefusal(error) && error.status < 500) keep({ changes });
          setRecording({ error });
        },
      );
    return () => leaving.abort();
  }, [world, changes, confirmed, keep, tries]);
  return { ...recording, retry: () => setTries(tries + 1) };
}
