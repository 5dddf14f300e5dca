import type { Job, Json, Reply } from '@leyline/client';
import { useWrite, type Write } from '../forms/use-write.js';
import { useTable } from '../world/table.js';

export function useSend(name: string, onProgress?: (job: Job) => void): Write<Json, Reply> {
  const { world } = useTable();
  return useWrite([world.id, name], (body: Json, idempotencyKey) =>
    world.send(name, body, { idempotencyKey, onProgress }),
  );
}
