import { use, useId, useState } from 'react';
import { textAt } from '../schema/json.js';
import { comparable } from '../schema/words.js';
import { DraftContext, SchemaContext } from './choices.js';
import { Frame, type FieldProps } from './field-frame.js';
import { WordField } from './scalar-fields.js';
import type { Suggestion } from './suggestions.js';
import { GONE, useSuggestions, type Suggests } from './use-suggestions.js';

interface OfferedProps {
  readonly field: FieldProps;
  readonly offered: readonly Suggestion[];
}

/** For a key that means nothing to people, which is never shown. */
function OneOf({ field, offered }: OfferedProps) {
  const chosen = textAt(field.draft) ?? '';
  const isGone = chosen !== '' && !offered.some(({ value }) => value === chosen);
  const all = isGone ? [...offered, { value: chosen, label: GONE }] : offered;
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
    const value = offered.find(({ label }) => comparable(label) === comparable(next))?.value ?? next;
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
