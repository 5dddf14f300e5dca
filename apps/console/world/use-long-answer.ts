import { randomKey, type BackgroundJob, type Resuming } from '@leyline/client';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { numberAt, textAt } from '../schema/json.js';
import { useLive, useTable } from './table.js';
import { useSeatState } from './use-seat-state.js';

interface Asking {
  readonly question?: string;
  /** Tells this asking from another of the same question. */
  readonly attempt?: string;
  /** Where the world stood. */
  readonly position?: number;
  readonly job?: string;
}

function readAsking(stored: unknown): Asking {
  const [question, attempt, job] = ['question', 'attempt', 'job'].map((key) => textAt(stored, key));
  return { question, attempt, job, position: numberAt(stored, 'position') };
}

export interface LongAnswer<Answer> {
  readonly answer?: Answer;
  readonly error: unknown;
  /** Tells this asking from any other. */
  readonly attempt?: string;
  readonly isWorking: boolean;
  /** From 0 to 1, once it has become a job that can tell. */
  readonly progress?: number;
  /** It has been answered or refused, but for a world that has moved since. */
  readonly isOutdated: boolean;
  /** The question is the present one, unless the same act has just changed it. */
  readonly ask: (question?: unknown) => void;
  readonly stop: () => void;
}

type Work<Answer> = (
  options: Resuming<Pick<BackgroundJob, 'id' | 'progress'>>,
  attempt: string,
) => Promise<Answer>;

/** Work that records nothing and may become a job, which a reload takes up again. To change the question is to stop it. */
export function useLongAnswer<Answer>(
  name: string,
  question: unknown,
  work: Work<Answer>,
): LongAnswer<Answer> {
  const { world, seat, live } = useTable();
  const [asking, keep] = useSeatState(`${name}.asking`, readAsking);
  const [heard, hear] = useState<{ attempt: string; progress?: number }>();
  const attempt = asking.question === JSON.stringify(question) ? asking.attempt : undefined;

  const run = (id: string, signal: AbortSignal) => {
    const now = Math.max(live.current().position, world.position);
    const begun = { ...asking, position: asking.job === undefined ? now : asking.position };
    keep(begun);
    const onProgress = ({ id: job, progress }: Pick<BackgroundJob, 'id' | 'progress'>) => {
      if (signal.aborted) return;
      keep({ ...begun, job });
      hear({ attempt: id, progress });
    };
    return work({ job: asking.job, signal, onProgress }, id);
  };
  const { data, error, isFetching } = useQuery({
    queryKey: [world.id, seat, name, attempt],
    queryFn: attempt === undefined ? skipToken : ({ signal }) => run(attempt, signal),
    staleTime: Infinity,
    retry: false,
  });
  const hasMoved = useLive(({ position }) => position > (asking.position ?? Infinity));

  return {
    answer: isFetching ? undefined : data,
    error: isFetching ? undefined : (error ?? undefined),
    attempt,
    isWorking: isFetching,
    progress: heard?.attempt === attempt ? heard?.progress : undefined,
    isOutdated: attempt !== undefined && !isFetching && hasMoved,
    ask: (next = question) => keep({ question: JSON.stringify(next), attempt: randomKey() }),
    stop: () => keep({}),
  };
}
