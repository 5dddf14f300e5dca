import type { CommandDescription, Json, Schema } from '@leyline/client';
import { bodyOf, draftOf } from '../forms/draft.js';
import { afterSending, changesOf, following, type Revision } from '../forms/revision.js';
import { useKept } from '../session/use-kept.js';
import { at, isRecord, textAt } from '../schema/json.js';
import { fieldsOf, REFERS_TO } from '../schema/shapes.js';
import { useView } from '../world/use-view.js';

interface CommandDraft {
  readonly draft: Json;
  readonly body: Json;
  /** Why it must not be sent as it is. */
  readonly objection?: string;
  readonly change: (draft: Json) => void;
  /** To be called once `body` has been recorded. */
  readonly spend: () => void;
}

interface Edits extends Revision {
  /** The id of the sheet that they are for. It outlasts a picker that is being typed in. */
  readonly subject?: string;
}

function isEdits(stored: unknown): stored is Edits {
  return isRecord(at(stored, 'before')) && isRecord(at(stored, 'draft'));
}

function requiredIn({ required = [] }: Schema, values: Json): Json {
  return Object.fromEntries(required.map((key) => [key, at(values, key)]));
}

function objectionTo(changes: Json, sheet: Json | undefined): string | undefined {
  if (!sheet) return 'The sheet has not been read yet.';
  return Object.keys(changes).length === 0 ? 'Nothing on the sheet has been changed.' : undefined;
}

/** What a command's form holds. That of one which `edits` a sheet shows it as it stands, and sends only edits. */
export function useDraft(command: CommandDescription, schema: Schema, first: Json): CommandDraft {
  const { edits: kind = '' } = command;
  const [naming = ''] =
    fieldsOf(schema).find(([key, field]) => field[REFERS_TO] === kind && schema.required?.includes(key)) ??
    [];
  const [edits, setEdits] = useKept(
    'draft',
    { subject: textAt(first, naming), before: {}, draft: first },
    isEdits,
  );
  const { subject } = edits;
  const { view } = useView(kind, subject);
  const standing = draftOf(schema, view);
  const sheet = isRecord(standing) ? standing : {};
  const { before, draft } = kind ? following(schema, edits, sheet) : edits;
  const changes = kind ? changesOf(schema, { before, draft }, sheet) : undefined;
  const whole = bodyOf(schema, draft);

  return {
    draft,
    body: changes ? { ...requiredIn(schema, whole), ...changes } : whole,
    objection: changes && naming in whole ? objectionTo(changes, view) : undefined,
    change(next) {
      const picked = textAt(next, naming) ?? subject;
      const isAnother = subject !== undefined && picked !== subject;
      setEdits({
        subject: picked,
        ...(isAnother ? { before: {}, draft: requiredIn(schema, next) } : { before, draft: next }),
      });
    },
    spend: () =>
      setEdits((latest) => {
        const left = kind && latest.subject === subject ? afterSending(schema, latest, draft) : latest;
        // Dice that fell once must not be sent again.
        return {
          subject: latest.subject,
          draft: { ...left.draft, rolls: undefined },
          before: { ...left.before, rolls: undefined },
        };
      }),
  };
}
