import type { Hints, Json, Schema } from '@leyline/client';
import { use, useId, useState } from 'react';
import { textAt } from '../schema/json.js';
import { fieldOf, REFERS_TO } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';
import { collectionOf, nameOf, useLive, useTable } from '../world/table.js';
import { useView } from '../world/use-view.js';
import { DraftContext, SchemaContext } from './choices.js';
import { Frame, type FieldProps } from './field-frame.js';
import { WordField } from './scalar-fields.js';
import { suggestedBy, suggestedOn, type Suggestion } from './suggestions.js';

type Suggests = NonNullable<Hints['suggests']>;

/** `values` are the draft or the body of the whole `form`. */
export function useSuggestions(suggests: Suggests, form: Schema, values: Json): Suggestion[] {
  const table = useTable();
  const from = 'from' in suggests ? suggests.from : '';
  const kind = fieldOf(form, from)[REFERS_TO] ?? '';
  const { view = {} } = useView(kind, textAt(values, from));
  const mirrors = useLive((live) => live.mirrors);
  if ('table' in suggests) {
    const source = table.rules.tables.find(({ id }) => id === suggests.table);
    return source ? suggestedBy(source) : [];
  }
  return suggestedOn(view, collectionOf(table, kind)?.schema ?? {}, suggests, (of, id) => {
    const named = mirrors.get(of)?.views.get(id);
    return named ? nameOf(named) : inWords(id);
  });
}

interface OfferedProps {
  readonly field: FieldProps;
  readonly offered: readonly Suggestion[];
}

/** For a key that means nothing to people, which is never shown. */
function OneOf({ field, offered }: OfferedProps) {
  const chosen = textAt(field.draft) ?? '';
  const isGone = chosen !== '' && !offered.some(({ value }) => value === chosen);
  const all = isGone ? [...offered, { value: chosen, label: 'One that is not on the sheet now' }] : offered;
  const words = {
    description: field.schema.description,
    enum: all.map(({ value }) => value),
    'x-titles': Object.fromEntries(all.map(({ value, label }) => [value, label])),
  };
  return <WordField {...field} schema={words} />;
}

function OneOfOrAnother({ field, offered }: OfferedProps) {
  const list = useId();
  const [typed, setTyped] = useState<{ text: string; value: string }>();
  const held = textAt(field.draft) ?? '';
  const text =
    typed?.value === held ? typed.text : (offered.find(({ value }) => value === held)?.label ?? held);
  const type = (next: string) => {
    const value = offered.find(({ label }) => label === next)?.value ?? next;
    setTyped({ text: next, value });
    field.onChange(value);
  };
  return (
    <Frame field={field}>
      {(wiring) => (
        <>
          <input
            {...wiring}
            autoComplete="off"
            list={list}
            value={text}
            onChange={({ target }) => type(target.value)}
          />
          <datalist id={list}>
            {offered.map(({ value, label }) => (
              <option key={value} value={label} />
            ))}
          </datalist>
        </>
      )}
    </Frame>
  );
}

/** A field whose ruleset says where its likely values are. */
export function SuggestedField({ field, suggests }: { field: FieldProps; suggests: Suggests }) {
  const Control = 'label' in suggests ? OneOf : OneOfOrAnother;
  return <Control field={field} offered={useSuggestions(suggests, use(SchemaContext), use(DraftContext))} />;
}
