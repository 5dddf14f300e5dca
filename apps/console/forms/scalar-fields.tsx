import type { Schema } from '@leyline/client';
import { textAt } from '../schema/json.js';
import { itemsOf, wordsOf } from '../schema/shapes.js';
import { titleOfWord } from '../schema/titles.js';
import { figure } from '../schema/words.js';
import { amountIn, DEFAULT_UNIT, needsYesOrNo, unitsOf } from './draft.js';
import { Frame, Group, useFault, type FieldProps } from './field-frame.js';
import { readNumber, readNumbers, symbolOf } from './numbers.js';

const LONGEST_LINE = 1000;

export function TextField(field: FieldProps) {
  const isProse = (field.schema.maxLength ?? 0) > LONGEST_LINE;
  const Input = isProse ? 'textarea' : 'input';
  return (
    <Frame field={field} className={isProse ? 'wide' : ''}>
      {(wiring) => (
        <Input
          {...wiring}
          autoComplete="off"
          value={textAt(field.draft) ?? ''}
          onChange={({ target }) => field.onChange(target.value)}
        />
      )}
    </Frame>
  );
}

function exampleOf({ minimum, maximum, 'x-unit': unit }: Schema): string | undefined {
  if (unit === 'span') return 'Such as 10 minutes';
  return minimum === undefined || maximum === undefined || maximum > 10_000
    ? undefined
    : `${figure(minimum)} to ${figure(maximum)}`;
}

export function NumberField(field: FieldProps) {
  const { schema, draft, onChange } = field;
  const text = textAt(draft) ?? '';
  const { fault } = schema.type === 'array' ? readNumbers(text, itemsOf(schema)) : readNumber(text, schema);
  const symbol = symbolOf(schema);
  // A phone's numeric keys have no minus, space or comma.
  const isDigits = schema.type === 'integer' && (schema.minimum ?? -1) >= 0 && schema['x-unit'] !== 'span';
  return (
    <Frame field={field} className={schema.type === 'array' ? '' : 'narrow'} fault={fault}>
      {(wiring) => (
        <div className="measure">
          <input
            {...wiring}
            autoComplete="off"
            inputMode={isDigits ? 'numeric' : 'text'}
            placeholder={exampleOf(schema)}
            value={text}
            onChange={({ target }) => onChange(target.value)}
          />
          {symbol && <span className="muted">{symbol}</span>}
        </div>
      )}
    </Frame>
  );
}

function Options({ words, schema = {} }: { words: readonly string[]; schema?: Schema }) {
  return words.map((word) => (
    <option key={word} value={word}>
      {titleOfWord(word, schema)}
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
          <Options words={wordsOf(field.schema) ?? []} schema={field.schema} />
        </select>
      )}
    </Frame>
  );
}

export function FlagField(field: FieldProps) {
  const { schema, draft, onChange } = field;
  if (!needsYesOrNo(schema)) {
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
  const [faults, checked] = useFault(readNumber(span.amount, amountIn(span.unit)).fault);
  return (
    <Group field={field} faults={faults} deep>
      <div className="pair">
        <input
          {...checked}
          aria-invalid={faults.length > 0}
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
