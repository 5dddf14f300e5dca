import type { Json, RetconChange, RetconReport } from '@leyline/client';
import { readAct } from '../commands/acts.js';
import { partRefused, type PartRefused } from '../forms/part-refused.js';
import { at, isRecord, listAt, textAt } from '../schema/json.js';
import { useTable } from '../world/table.js';
import { useSeatState } from '../world/use-seat-state.js';
import { useLongAnswer, type LongAnswer } from '../world/use-long-answer.js';

interface Gathered {
  readonly changes: readonly RetconChange[];
  /** The Judge has confirmed them, and no answer has come yet. */
  readonly confirmed?: { readonly key: string; readonly body: Json };
}

function readChange(stored: unknown): RetconChange[] {
  const [commandId = '', before] = [textAt(stored, 'commandId'), textAt(stored, 'before')];
  const [act, body] = [readAct(stored), at(stored, 'body')];
  if (before !== undefined) return act ? [{ before, ...act }] : [];
  return [isRecord(body) ? { commandId, body } : { commandId, drop: true }];
}

function readGathered(stored: unknown): Gathered {
  const [key, body] = [textAt(stored, 'confirmed', 'key'), at(stored, 'confirmed', 'body')];
  return {
    changes: listAt(stored, 'changes').flatMap(readChange),
    confirmed: key !== undefined && isRecord(body) ? { key, body } : undefined,
  };
}

export interface Correction extends Gathered {
  readonly keep: (gathered: Gathered) => void;
  /** Previews them too. */
  readonly gather: (changes: readonly RetconChange[]) => void;
  readonly preview: LongAnswer<RetconReport>;
  /** The change that the preview refused. */
  readonly atFault?: PartRefused;
}

/** The changes that this tab has gathered for one correction, and what they come to. */
export function useCorrection(): Correction {
  const { world } = useTable();
  const [gathered, keep] = useSeatState('correction', readGathered);
  const preview = useLongAnswer('correction', gathered.changes, (options) =>
    world.previewRetcon(gathered.changes, options),
  );
  return {
    ...gathered,
    keep,
    gather(next) {
      const changes = next.flatMap(readChange);
      keep({ changes });
      if (changes.length > 0) preview.ask(changes);
      else preview.stop();
    },
    preview,
    atFault: preview.isOutdated ? undefined : partRefused(preview.error, 'changes'),
  };
}

/** The screen on which a change is made, or made otherwise. */
export function addressOf(change: RetconChange, index: number): string {
  return 'before' in change
    ? `/corrections/${change.before}/before/${index}`
    : `/corrections/${change.commandId}`;
}
