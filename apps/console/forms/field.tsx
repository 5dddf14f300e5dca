import type { Json, Schema } from '@leyline/client';
import { Plus, X } from 'lucide-react';
import { use, useState, type ReactNode } from 'react';
import { at, isBlank, isRecord, listAt, textAt } from '../schema/json.js';
import { fieldsOf, itemsOf, valuesOf, wordsOf } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';
import { Emptied } from './chips.js';
import { controlFor } from './draft.js';
import { Group, IssuesContext, type FieldProps } from './field-frame.js';
import { ReferenceField, ReferencesField } from './picker.js';
import { FlagField, NumberField, SpanField, TextField, WordField } from './scalar-fields.js';

const MOST_BOXES = 24;
const MOST_UNFOLDED = 12;
/** As in "For Atonement: the one to be rid of". */
const SPECIAL_CASE = /^(For|Judge, for) /;
const MOST_SPECIAL_CASES = 2;

interface FieldsProps {
  readonly schema: Schema;
  readonly path?: string;
  readonly draft: unknown;
  readonly onChange: (draft: Json) => void;
}

/** The fields of an object: those that it needs first, then the short ones, and boxes and dice last. */
export function Fields({ schema, path, draft, onChange }: FieldsProps) {
  const isRequired = (key: string) => schema.required?.includes(key) === true;
  const rank = ([key, field]: [string, Schema]) => {
    const control = controlFor(field);
    if (control === 'flag') return 3;
    if (key === 'rolls') return 4;
    if (isRequired(key)) return 0;
    return ['list', 'map', 'group'].includes(control) ? 2 : 1;
  };
  const issues = use(IssuesContext);
  const pathOf = (key: string) => (path ? `${path}.${key}` : key);
  const all = fieldsOf(schema).toSorted((a, b) => rank(a) - rank(b));
  const special = all.filter(
    ([key, { description = '' }]) => !isRequired(key) && SPECIAL_CASE.test(description),
  );
  const folded = special.length > MOST_SPECIAL_CASES ? special : [];
  const isAtFault = folded.some(([key]) => issues.some((issue) => issue.path.startsWith(pathOf(key))));
  const control = ([key, field]: [string, Schema]) => (
    <Field
      key={key}
      schema={field}
      path={pathOf(key)}
      label={field.title ?? inWords(key)}
      required={isRequired(key)}
      draft={at(draft, key)}
      onChange={(value) => onChange({ ...(isRecord(draft) && draft), [key]: value })}
    />
  );
  // Opened, and never shut again, so that a field does not vanish while it is being put right.
  const reveal = (details: HTMLDetailsElement | null) => {
    if (details && isAtFault) details.open = true;
  };
  return (
    <>
      <div className="fields">{all.filter((each) => !folded.includes(each)).map(control)}</div>
      {folded.length > 0 && (
        <details ref={reveal}>
          <summary>Special cases</summary>
          <div className="fields">{folded.map(control)}</div>
        </details>
      )}
    </>
  );
}

type Row = (draft: unknown, index: number, onChange: (draft: unknown) => void) => ReactNode;

function Rows({ field, row }: { field: FieldProps; row: Row }) {
  const { schema, label, draft, onChange } = field;
  const rows = listAt(draft);
  return (
    <Group field={field} className={rows.length > 0 ? 'wide boxed' : ''}>
      {rows.map((each, index) => (
        <div key={index} className="row">
          {row(each, index, (value) => onChange(rows.with(index, value)))}
          <button
            type="button"
            className="icon"
            aria-label={`Remove ${label} ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          >
            <X aria-hidden />
          </button>
        </div>
      ))}
      <Emptied {...field} />
      <button
        type="button"
        className="add"
        aria-label={`Add to ${label}`}
        disabled={rows.length === schema.maxItems}
        onClick={() => onChange([...rows, undefined])}
      >
        <Plus aria-hidden /> Add
      </button>
    </Group>
  );
}

function WordsField({ field, words }: { field: FieldProps; words: readonly string[] }) {
  const chosen = listAt(field.draft);
  const toggle = (word: string) =>
    chosen.includes(word) ? chosen.filter((each) => each !== word) : [...chosen, word];
  return (
    <Group field={field} className="wide" deep>
      <div className="boxes">
        {words.map((word) => (
          <label key={word} className="check">
            <input
              type="checkbox"
              checked={chosen.includes(word)}
              onChange={() => field.onChange(toggle(word))}
            />
            {inWords(word)}
          </label>
        ))}
      </div>
      <Emptied {...field} />
    </Group>
  );
}

function ListField(field: FieldProps) {
  const item = itemsOf(field.schema);
  const words = wordsOf(item);
  if (controlFor(item) === 'reference') return <ReferencesField {...field} />;
  if (words && words.length <= MOST_BOXES) return <WordsField field={field} words={words} />;
  const row: Row = (draft, index, onChange) => {
    const own = {
      schema: item,
      path: `${field.path}.${index}`,
      label: `${field.label} ${index + 1}`,
      draft,
      onChange,
    };
    return controlFor(item) === 'text' ? <TextField {...own} words={field} /> : <Field {...own} />;
  };
  return <Rows field={field} row={row} />;
}

function MapField(field: FieldProps) {
  const { schema, path, label } = field;
  const row: Row = (draft, index, onChange) => {
    const pair = { key: textAt(draft, 'key'), value: at(draft, 'value') };
    const keys = schema.propertyNames ?? {};
    const name = {
      schema: keys,
      path: `${path}/${index}`,
      label: `${label} ${index + 1}`,
      draft: pair.key,
      onChange: (key: unknown) => onChange({ ...pair, key }),
    };
    return (
      <>
        {controlFor(keys) === 'text' ? <TextField {...name} words={field} /> : <Field {...name} />}
        <Field
          schema={valuesOf(schema) ?? {}}
          path={`${path}.${pair.key ?? ''}`}
          label={`Value ${index + 1}`}
          draft={pair.value}
          onChange={(value) => onChange({ ...pair, value })}
        />
      </>
    );
  };
  return <Rows field={field} row={row} />;
}

/** A long group that may be left out begins folded, so that it does not bury the form's button. */
function GroupField(field: FieldProps) {
  const { schema, path, required, draft } = field;
  const count = fieldsOf(schema).length;
  const [isFolded, setFolded] = useState(
    count > MOST_UNFOLDED && !required && path !== 'rolls' && isBlank(draft),
  );
  return (
    <Group field={field} className={isFolded ? '' : 'wide boxed'} deep={isFolded}>
      {isFolded ? (
        <button type="button" className="add" onClick={() => setFolded(false)}>
          Show {count} fields
        </button>
      ) : (
        <Fields {...field} />
      )}
    </Group>
  );
}

function Field(field: FieldProps) {
  switch (controlFor(field.schema)) {
    case 'reference':
      return <ReferenceField {...field} />;
    case 'word':
      return <WordField {...field} />;
    case 'text':
      return <TextField {...field} />;
    case 'number':
    case 'numbers':
      return <NumberField {...field} />;
    case 'flag':
      return <FlagField {...field} />;
    case 'span':
      return <SpanField {...field} />;
    case 'list':
      return <ListField {...field} />;
    case 'map':
      return <MapField {...field} />;
    case 'group':
      return <GroupField {...field} />;
  }
}
