import type { Json } from '@leyline/client';
import { PencilLine } from 'lucide-react';
import { Link } from 'wouter';
import { textAt } from '../schema/json.js';
import { isJudge, useTable } from '../world/table.js';

interface CorrectLinkProps {
  readonly commandId: string;
  /** Quotes what happened. */
  readonly what: string;
  /** Of an event, which a correction may have retold. */
  readonly event?: { readonly stream: string; readonly data: Json };
}

/** A timer's event that was retold belongs to no command, so it leads to all that was done to its subject. */
function addressFor({ commandId, event }: CorrectLinkProps): string {
  if (event?.data.retold === undefined) return commandId;
  return textAt(event.data.retold, 'commandId') ?? `about/${event.stream}`;
}

/** From something that happened to the command that made it happen. */
export function CorrectLink(props: CorrectLinkProps) {
  if (!isJudge(useTable())) return null;
  return (
    <Link
      href={`/corrections/${addressFor(props)}`}
      className="correct"
      aria-label={`Correct: ${props.what}`}
      title="Correct"
    >
      <PencilLine aria-hidden />
    </Link>
  );
}

export function JournalLink() {
  if (!isJudge(useTable())) return null;
  return (
    <Link href="/corrections" className="button">
      <PencilLine aria-hidden /> Correct the past
    </Link>
  );
}
