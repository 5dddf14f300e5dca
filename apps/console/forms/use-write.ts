import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { isUnanswered, withKey } from './unanswered.js';

/** A reply can come between the two halves of a double click, which a system lets lie up to about a second apart. */
const PAUSE_MS = 1000;

export interface WriteStatus {
  /** It is under way or has only just succeeded, so a press is ignored. */
  readonly isBusy: boolean;
  /** It took the place of one that got no answer. */
  readonly isRetry: boolean;
  /** Ends the pause after a success: a press that follows an edit is meant. */
  readonly edited: () => void;
}

/** For a form whose button sends nothing that is recorded. */
export const NO_WRITE: WriteStatus = { isBusy: false, isRetry: false, edited: () => undefined };

export type Write<Input, Answer> = Omit<UseMutationResult<Answer, Error, Input>, 'mutate' | 'mutateAsync'> &
  WriteStatus & { readonly start: (input: Input, onSuccess?: (answer: Answer) => void) => void };

function describingFiles(_: string, value: unknown): unknown {
  return value instanceof File ? [value.name, value.size, value.lastModified] : value;
}

/**
 * Every request that records something goes through this, so that it is recorded once however often its
 * button is pressed. `subject` and the input together tell it from any other request.
 */
export function useWrite<Input, Answer>(
  subject: readonly unknown[],
  write: (input: Input, idempotencyKey: string) => Promise<Answer>,
): Write<Input, Answer> {
  // Two presses can come before React has rendered the first.
  const isLocked = useRef(false);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const [isBusy, setBusy] = useState(false);
  const [isRetry, setRetry] = useState(false);
  const lock = (locked: boolean) => {
    clearTimeout(pause.current);
    pause.current = undefined;
    isLocked.current = locked;
    setBusy(locked);
  };
  const requestOf = (input: Input) => JSON.stringify([subject, input], describingFiles);
  const { mutate, mutateAsync, ...mutation } = useMutation({
    mutationFn: (input: Input) => withKey(requestOf(input), (key) => write(input, key)),
    onSuccess: () => void (pause.current = setTimeout(() => lock(false), PAUSE_MS)),
    onError: () => lock(false),
  });
  return {
    ...mutation,
    isBusy,
    isRetry: isRetry && mutation.isSuccess,
    edited() {
      if (pause.current !== undefined) lock(false);
    },
    start(input, onSuccess) {
      if (isLocked.current) return;
      lock(true);
      setRetry(isUnanswered(requestOf(input)));
      mutate(input, { onSuccess });
    },
  };
}
