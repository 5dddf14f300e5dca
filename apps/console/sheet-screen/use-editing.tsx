import { Pencil } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Revision } from '../forms/revision.js';
import { fieldOf, fieldsOf } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import type { Editing } from '../sheets/sheet.js';
import { EditForm } from './edit-form.js';
import type { Offer } from './offers.js';
import type { Subject } from './subject.js';

export interface SheetEditing extends Editing {
  /** The fields of the view that can be changed. */
  readonly names: readonly string[];
  /** In place of a pencil, for a field that has no value to stand beside. */
  readonly namedButton: (name: string) => ReactNode;
}

interface Edit {
  readonly name: string;
  /** Absent once its form is shut. */
  readonly revision?: Revision;
}

/** One field at a time. The edit is kept here, since its form moves when play gives a blank field a value. */
export function useEditing({ collection, view }: Subject, offers: readonly Offer[]): SheetEditing {
  const [edit, setEdit] = useState<Edit>();
  const editorOf = (name: string) =>
    offers.find(
      ({ command: { edits, schema } }) =>
        edits === collection.kind &&
        fieldsOf(schema).some(([key]) => key === name) &&
        !schema.required?.includes(name),
    );
  const names = fieldsOf(collection.schema).flatMap(([name]) => (editorOf(name) ? name : []));
  const titleOf = (name: string) => titleOfField(name, fieldOf(collection.schema, name));

  const opener = (name: string, className: string, content: ReactNode) => {
    if (!names.includes(name)) return undefined;
    const isOpen = edit?.name === name && edit.revision !== undefined;
    const takeFocusBack = (button: HTMLElement | null) => {
      if (edit?.name === name && !isOpen && document.activeElement === document.body)
        button?.focus({ preventScroll: true });
    };
    return (
      <button
        ref={takeFocusBack}
        className={className}
        aria-label={`Change: ${titleOf(name)}`}
        aria-expanded={isOpen}
        onClick={() => setEdit(isOpen ? { name } : { name, revision: { before: {}, draft: {} } })}
      >
        {content}
      </button>
    );
  };
  return {
    names,
    button: (name) => opener(name, 'icon pencil', <Pencil aria-hidden />),
    namedButton: (name) => opener(name, 'small', titleOf(name)),
    form(name) {
      const editor = edit?.name === name && editorOf(name);
      if (!editor || !edit.revision) return undefined;
      return (
        <EditForm
          editor={editor}
          view={view}
          name={name}
          title={titleOf(name)}
          revision={edit.revision}
          onRevise={(revision) => setEdit({ name, revision })}
          onClose={() => setEdit({ name })}
        />
      );
    },
  };
}
