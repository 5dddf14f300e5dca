import type { Json, Schema } from '@leyline/client';
import { isBlank, isList, isRecord } from '../schema/json.js';
import { fieldOf, fieldsOf, narrowed } from '../schema/shapes.js';
import { inWords, plain } from '../schema/words.js';
import { Value, type ValueProps } from './value.js';

type Part = Required<ValueProps>;

/** In the schema's order, since a database keeps none. */
function partsOf(declared: Schema, value: Json): Part[] {
  const schema = narrowed(declared, value);
  const names = new Set([...fieldsOf(schema).map(([key]) => key), ...Object.keys(value)]);
  return [...names].flatMap((name) =>
    value[name] === undefined ? [] : { name, schema: fieldOf(schema, name), value: value[name] },
  );
}

function Facts({ parts, className }: { parts: readonly Part[]; className: string }) {
  if (parts.length === 0) return null;
  return (
    <dl className={className}>
      {parts.map((part) => (
        <div
          key={part.name}
          title={part.schema.description && plain(part.schema.description)}
          className={isCompound(part) ? 'wide' : undefined}
        >
          <dt>{inWords(part.name)}</dt>
          <dd>
            <Value {...part} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function isCompound({ value }: Part): boolean {
  return isList(value) || isRecord(value) || (typeof value === 'string' && value.length > 40);
}

/** Such as a place's altars, when it has none. */
function isNil({ value }: Part): boolean {
  return isBlank(value) || (isRecord(value) && Object.values(value).every((each) => !each));
}

function isShown(part: Part): boolean {
  return !isNil(part) && part.value !== false;
}

/** What a table needs to know before the rest. */
const PRESSING = ['activity', 'conditions', 'weaknesses'];

function Section(part: Part) {
  const { name, schema, value } = part;
  const parts = isRecord(value) ? partsOf(schema, value).filter(isShown) : [];
  const areScores =
    parts.length > 2 &&
    parts.every(
      (each) => typeof each.value === 'number' && each.name.length < 4 && Math.abs(each.value) < 1000,
    );
  return (
    <section>
      <h3 title={schema.description && plain(schema.description)}>{inWords(name)}</h3>
      {parts.length > 0 ? (
        <Facts parts={parts} className={areScores ? 'tiles' : 'facts'} />
      ) : (
        <Value {...part} />
      )}
    </section>
  );
}

interface SheetProps {
  readonly schema: Schema;
  readonly value: Json;
  /** The fields that are shown elsewhere. */
  readonly omit?: readonly string[];
  /** Says nothing of what is blank. */
  readonly brief?: boolean;
}

/** A view, a result or some odds, laid out from its schema. A flag shows only when it is set. */
export function Sheet({ schema, value, omit = [], brief }: SheetProps) {
  const parts = partsOf(schema, value).filter(({ name }) => !omit.includes(name));
  const present = parts
    .filter(isShown)
    .sort((a, b) => Number(PRESSING.includes(b.name)) - Number(PRESSING.includes(a.name)));
  const blank = brief ? [] : parts.filter(isNil);
  if (present.length === 0 && blank.length === 0) return null;
  return (
    <div className="sheet">
      <Facts parts={present.filter((part) => !isCompound(part))} className="facts" />
      {present.filter(isCompound).map((part) => (
        <Section key={part.name} {...part} />
      ))}
      {blank.length > 0 && (
        <p className="hint">
          Blank or zero: {blank.map(({ name }) => inWords(name).toLowerCase()).join(', ')}.
        </p>
      )}
    </div>
  );
}
