import type { Json, Preview } from '@leyline/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { useAddressedPosition } from '../parts/address.js';
import { Moved } from '../parts/moved.js';
import { Card } from '../parts/page.js';
import { Empty, Loading } from '../parts/states.js';
import { useLive, useTable } from '../world/table.js';
import { useCurrentReading } from '../world/use-reading.js';
import { Digest } from './digest.js';

interface Previewing {
  /** Only while it is asked for, and holds. */
  readonly reading?: UseQueryResult<Preview>;
  readonly isOutdated: boolean;
  readonly ask: () => void;
  readonly drop: () => void;
}

/**
 * A preview holds for one position, which the address keeps. It can be long work, so after a command it is withdrawn
 * until it is asked for again. It follows a clock that only runs on.
 */
export function usePreview(advance: Json): Previewing {
  const { world } = useTable();
  const [askedAt, askAt] = useAddressedPosition('preview');
  const position = Math.max(
    useLive((live) => live.position),
    world.position,
  );
  const holds = askedAt === position;
  const reading = useCurrentReading(
    ['preview', advance, askedAt],
    (signal) => world.preview(advance, { signal }),
    holds,
  );
  return {
    reading: holds ? reading : undefined,
    isOutdated: askedAt !== undefined && !holds,
    ask: () => (holds ? void reading.refetch() : askAt(Math.max(position, world.position))),
    drop: () => askAt(undefined),
  };
}

export function AdvancePreview({ reading, isOutdated, ask }: Previewing) {
  const preview = reading?.isSuccess && !reading.isPlaceholderData ? reading.data : undefined;
  return (
    <Card title="What would happen">
      {isOutdated ? (
        <Moved again="Preview again" onAgain={ask}>
          The world has moved since the preview.
        </Moved>
      ) : preview ? (
        <Digest advance={preview} />
      ) : reading?.isFetching ? (
        <Loading what="Working it out" />
      ) : (
        <Empty>A preview rolls the real dice and records nothing.</Empty>
      )}
    </Card>
  );
}
