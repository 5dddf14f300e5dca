import { hintsOf, type Json, type Schema } from '@leyline/client';
import { Plus, X } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { at, isRecord, listAt, textAt } from '../schema/json.js';
import { fieldsOf, itemsOf, valuesOf, wordsOf } from '../schema/shapes.js';
import { titleOfField, titleOfWord } from '../schema/titles.js';
import { splitAtDefault } from '../schema/words.js';
import { TableContext } from '../world/table.js';
import { Emptied } from './chips.js';
import { DraftContext } from './choices.js';
import { DefaultBox } from './default-box.js';
import { controlFor, hasBoxForDefault, mustBeChosen, needsYesOrNo, valueOf } from './draft.js';
import { Group, type FieldProps } from './field-frame.js';
import { Fold } from './fold.js';
import { writeNumber } from './numbers.js';
import { ReferenceField, ReferencesField } from './picker.js';
import { FlagField, NumberField, SpanField, TextField, WordField } from './scalar-fields.js';
import { SuggestedField } from './suggested-field.js';
import { variantsOf } from './variants.js';

const MOST_BOXES = 24;

interface FieldsProps {
  readonly schema: Schema;
  readonly path?: string;
  /** That of the group, if they are one. */
  readonly label?: string;
  readonly draft: unknown;
  readonly onChange: (draft: Json) => void;
}

const isBox = (field: Schema) => controlFor(field) === 'flag' && !needsYesOrNo(field);

function holdsAValue(field: Schema, draft: unknown): boolean {
  return isBox(field) ? draft === true : valueOf(field, draft) !== undefined;
}

/** A hint is written for programs too, which may leave a choice to its default, and give a span in seconds. */
function withHintForPeople(field: Schema): Schema {
  const { description, 'x-unit': unit } = field;
  if (hintsOf(field).mustChoose) return { ...field, description: splitAtDefault(description)[0] };
  if (unit !== 'span') return field;
  return {
    ...field,
    description: description?.replace(/(?<=By default, )\d+$/, (seconds) =>
      writeNumber(Number(seconds), field),
    ),
  };
}

/** The fields of an object: those that it needs first, then the short ones, then boxes and dice, and the rare last. */
export function Fields({ schema, path, label, draft, onChange }: FieldsProps) {
  const isPlayer = use(TableContext)?.seat.role === 'player';
  const form = use(DraftContext);
  const isRequired = (key: string) => schema.required?.includes(key) === true;
  const rank = ([key, field]: [string, Schema]) => {
    if (isBox(field)) return 3;
    if (key === 'rolls') return 4;
    if (isRequired(key)) return 0;
    return ['list', 'map', 'group'].includes(controlFor(field)) ? 2 : 1;
  };
  const pathOf = (key: string) => (path ? `${path}.${key}` : key);
  const all = fieldsOf(schema)
    .filter(([, field]) => !(isPlayer && hintsOf(field).judgeOnly))
    .toSorted((a, b) => rank(a) - rank(b));
  const folded = all.filter(([key, field]) => hintsOf(field).rare && !isRequired(key));
  const control = ([key, field]: [string, Schema]) => {
    const mustChoose = mustBeChosen(field, form);
    const own = {
      schema: withHintForPeople(field),
      path: pathOf(key),
      label: titleOfField(key, field),
      draft: at(draft, key),
      onChange: (value: unknown) => onChange({ ...(isRecord(draft) && draft), [key]: value }),
    };
    if (mustChoose && !isRequired(key) && hasBoxForDefault(field))
      return (
        <div key={key} className="field wide">
          <Field {...own} />
          <DefaultBox {...own} schema={field} />
        </div>
      );
    return <Field key={key} {...own} required={isRequired(key) || mustChoose} mustChoose={mustChoose} />;
  };
  return (
    <>
      <div className="fields">{all.filter((each) => !folded.includes(each)).map(control)}</div>
      {folded.length > 0 && (
        <Fold
          summary={label === undefined ? 'More options' : `${label}: more`}
          paths={folded.map(([key]) => pathOf(key))}
          isInUse={folded.some(([key, field]) => holdsAValue(field, at(draft, key)))}
        >
          <div className="fields">{folded.map(control)}</div>
        </Fold>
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
            {titleOfWord(word, field.schema)}
          </label>
        ))}
      </div>
      <Emptied {...field} />
    </Group>
  );
}

/** The items of a list, and the keys of a map, are offered what is suggested for the whole. */
function partOf(whole: Schema, part: Schema): Schema {
  const { suggests, titles } = hintsOf(whole);
  return { ...part, 'x-suggests': suggests, 'x-titles': part['x-titles'] ?? titles };
}

function ListField(field: FieldProps) {
  const item = partOf(field.schema, itemsOf(field.schema));
  const words = wordsOf(item);
  if (controlFor(item) === 'reference') return <ReferencesField {...field} />;
  if (words && words.length <= MOST_BOXES) return <WordsField field={field} words={words} />;
  const row: Row = (draft, index, onChange) => (
    <Field
      schema={item}
      path={`${field.path}.${index}`}
      label={`${field.label} ${index + 1}`}
      draft={draft}
      onChange={onChange}
    />
  );
  return <Rows field={field} row={row} />;
}

function MapField(field: FieldProps) {
  const { schema, path, label } = field;
  const row: Row = (draft, index, onChange) => {
    const pair = { key: textAt(draft, 'key'), value: at(draft, 'value') };
    const keys = partOf(schema, schema.propertyNames ?? {});
    const name = {
      schema: keys,
      path: `${path}/${index}`,
      label: `${label} ${index + 1}`,
      draft: pair.key,
      onChange: (key: unknown) => onChange({ ...pair, key }),
    };
    return (
      <>
        <Field {...name} />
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

function GroupField(field: FieldProps) {
  return (
    <Group field={field} className="wide boxed">
      <Fields {...field} />
    </Group>
  );
}

function VariantField(field: FieldProps) {
  const { schema, path, label, draft, onChange } = field;
  const variants = variantsOf(schema);
  const variant = textAt(draft, 'variant');
  const { asked, fixed, title = '' } = variants.find(({ key }) => key === variant) ?? {};
  const choice: Schema = {
    description: schema.description,
    enum: variants.map(({ key }) => key),
    'x-titles': Object.fromEntries(variants.map((each) => [each.key, each.title])),
  };
  const own = { path, draft: at(draft, 'value'), onChange: (value: unknown) => onChange({ variant, value }) };
  return (
    <div className={`field ${fixed ? 'wide variant' : ''}`}>
      <WordField
        {...field}
        schema={choice}
        path={asked ? `${path}/variant` : path}
        draft={variant}
        onChange={(key) => onChange(key === '' ? undefined : { variant: key })}
      />
      {asked && fixed && <Fields {...own} schema={asked} label={label} />}
      {asked && !fixed && <Field {...own} schema={asked} label={`${label}: ${title.toLowerCase()}`} />}
    </div>
  );
}

function Field(field: FieldProps) {
  const control = controlFor(field.schema);
  const { suggests } = hintsOf(field.schema);
  const isAtTable = use(TableContext) !== undefined;
  if (suggests && isAtTable && (control === 'text' || control === 'number'))
    return <SuggestedField field={field} suggests={suggests} />;
  switch (control) {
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
    case 'variant':
      return <VariantField {...field} />;
    case 'group':
      return <GroupField {...field} />;
  }
}
