import type { AnyView, Json, Schema } from '@leyline/client';
import { useEffect, useMemo, useRef, useState } from 'react';
import { formSchema } from '../commands/form-schema.js';
import { useSend } from '../commands/use-send.js';
import { bodyOf, draftOf } from '../forms/draft.js';
import { Form } from '../forms/form.js';
import { changesOf, following, type Revision } from '../forms/revision.js';
import { isRecord } from '../schema/json.js';
import { fieldOf } from '../schema/shapes.js';
import type { Offer } from './offers.js';

/** The one field, and all else that the command needs but the subject. */
function formFor(name: string, { command, field }: Offer): Schema {
  const whole = formSchema(command, false);
  const required = (whole.required ?? []).filter((key) => key !== field);
  const fields = [name, ...required].map((key) => [key, fieldOf(whole, key)] as const);
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

interface EditFormProps {
  readonly editor: Offer;
  readonly view: AnyView;
  readonly name: string;
  readonly title: string;
  readonly revision: Revision;
  readonly onRevise: (revision: Revision) => void;
  readonly onClose: () => void;
}

/** Sends only what was edited, so that what play has done to the sheet meanwhile stands. */
export function EditForm({ editor, view, name, title, revision, onRevise, onClose }: EditFormProps) {
  const { command, field } = editor;
  const schema = useMemo(() => formFor(name, { command, field }), [name, command, field]);
  // A form puts first, and never folds, what is required. To a revision, that is no part of the sheet.
  const asShown = useMemo(
    () => ({ ...schema, required: [name, ...(schema.required ?? [])] }),
    [schema, name],
  );
  const send = useSend(command.name);
  const [objection, setObjection] = useState<string>();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const first = frame.current?.querySelector<HTMLElement>('input, select, textarea, button');
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, []);

  const standing = draftOf(schema, view);
  const sheet = isRecord(standing) ? standing : {};
  const { before, draft } = following(schema, revision, sheet);
  const change = (next: Json) => {
    if (send.isError) send.reset();
    setObjection(undefined);
    onRevise({ before, draft: next });
  };
  const submit = () => {
    const changes = changesOf(schema, { before, draft }, sheet);
    const needed = bodyOf(schema, { ...draft, [name]: undefined });
    if (name in changes) send.start({ ...needed, ...changes, [field]: view.id }, onClose);
    else setObjection('Nothing has been changed.');
  };
  return (
    <div
      ref={frame}
      className="editing"
      role="group"
      aria-label={`Change: ${title}`}
      // A picker takes the first Escape, to shut its menu.
      onKeyDown={(event) => event.key === 'Escape' && !event.defaultPrevented && onClose()}
    >
      <Form
        schema={asShown}
        draft={{ ...draft, [field]: view.id }}
        onChange={change}
        onSubmit={submit}
        submit="Save"
        write={send}
        error={objection ?? send.error}
      >
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </Form>
    </div>
  );
}
