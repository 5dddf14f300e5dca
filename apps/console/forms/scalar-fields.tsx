import type { Schema } from '@leyline/client';
import { textAt } from '../schema/json.js';
import { wordsOf } from '../schema/shapes.js';
import { figure, inWords } from '../schema/words.js';
import { DEFAULT_UNIT, needsYesOrNo, unitsOf } from './draft.js';
import { Frame, Group, type FieldProps } from './field-frame.js';
import { useSuggestions } from './suggestions.js';

const LONGEST_LINE = 1000;

export function TextField({ words, ...field }: FieldProps & { words?: FieldProps }) {
  const [list, suggestions] = useSuggestions(words ?? field);
  const isProse = (field.schema.maxLength ?? 0) > LONGEST_LINE;
  const Input = isProse ? 'textarea' : 'input';
  return (
    <Frame field={field} className={isProse ? 'wide' : ''}>
      {(wiring) => (
        <>
          <Input
            {...wiring}
            autoComplete="off"
            list={list}
            value={textAt(field.draft) ?? ''}
            onChange={({ target }) => field.onChange(target.value)}
          />
          {suggestions}
        </>
      )}
    </Frame>
  );
}

function rangeOf({ minimum, maximum }: Schema): string | undefined {
  return minimum === undefined || maximum === undefined || maximum > 10_000
    ? undefined
    : `${figure(minimum)} to ${figure(maximum)}`;
}

export function NumberField(field: FieldProps) {
  const { schema, draft, onChange } = field;
  const [list, suggestions] = useSuggestions(field);
  // A phone's numeric keys have no minus, space or comma.
  const isDigits = schema.type === 'integer' && (schema.minimum ?? -1) >= 0;
  return (
    <Frame field={field} className="narrow">
      {(wiring) => (
        <>
          <input
            {...wiring}
            autoComplete="off"
            list={list}
            inputMode={isDigits ? 'numeric' : 'text'}
            placeholder={rangeOf(schema)}
            value={textAt(draft) ?? ''}
            onChange={({ target }) => onChange(target.value)}
          />
          {suggestions}
        </>
      )}
    </Frame>
  );
}

function Options({ words, titles }: { words: readonly string[]; titles?: Schema['x-titles'] }) {
  return words.map((word) => (
    <option key={word} value={word}>
      {textAt(titles, word) ?? inWords(word)}
    </option>
  ));
}

export function WordField(field: FieldProps) {
  return (
    <Frame field={field}>
      {(wiring) => (
        <select
          {...wiring}
          value={textAt(field.draft) ?? ''}
          onChange={({ target }) => field.onChange(target.value)}
        >
          <option value="">{field.required ? 'Choose…' : '—'}</option>
          <Options words={wordsOf(field.schema) ?? []} titles={field.schema['x-titles']} />
        </select>
      )}
    </Frame>
  );
}

export function FlagField(field: FieldProps) {
  const { schema, required, draft, onChange } = field;
  if (required || !needsYesOrNo(schema)) {
    return (
      <Frame field={{ ...field, required: false }} className="flag">
        {(wiring) => (
          <input
            {...wiring}
            type="checkbox"
            checked={draft === true}
            onChange={({ target }) => onChange(target.checked || undefined)}
          />
        )}
      </Frame>
    );
  }
  return (
    <WordField
      {...field}
      schema={{ ...schema, enum: ['yes', 'no'] }}
      draft={draft === undefined ? '' : draft ? 'yes' : 'no'}
      onChange={(word) => onChange(word === '' ? undefined : word === 'yes')}
    />
  );
}

export function SpanField(field: FieldProps) {
  const { schema, label, draft, onChange } = field;
  const span = { amount: textAt(draft, 'amount') ?? '', unit: textAt(draft, 'unit') ?? DEFAULT_UNIT };
  return (
    <Group field={field} deep>
      <div className="pair">
        <input
          aria-label={`${label}: amount`}
          inputMode="numeric"
          value={span.amount}
          onChange={({ target }) => onChange({ ...span, amount: target.value })}
        />
        <select
          aria-label={`${label}: unit`}
          value={span.unit}
          onChange={({ target }) => onChange({ ...span, unit: target.value })}
        >
          <Options words={unitsOf(schema) ?? []} />
        </select>
      </div>
    </Group>
  );
}
