import { isRefusal, Unreachable, type Job, type Json, type Reply } from '@leyline/client';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { useTable } from '../world/table.js';

/** After no answer, pressing the button again uses the same key, and so cannot record the command twice. */
export function useSend(
  name: string,
  onProgress?: (job: Job) => void,
): UseMutationResult<Reply, Error, Json> {
  const { world } = useTable();
  const inDoubt = useRef<{ text: string; key?: string }>(undefined);
  return useMutation({
    async mutationFn(body: Json) {
      const text = JSON.stringify(body);
      const idempotencyKey = inDoubt.current?.text === text ? inDoubt.current.key : undefined;
      inDoubt.current = undefined;
      try {
        return await world.send(name, body, { idempotencyKey, onProgress });
      } catch (error) {
        if (error instanceof Unreachable || isRefusal(error, 'unavailable'))
          inDoubt.current = { text, key: error.idempotencyKey };
        throw error;
      }
    },
  });
}
