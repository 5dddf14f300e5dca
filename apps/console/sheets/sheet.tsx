import type { Json, Schema } from '@leyline/client';
import type { ReactNode } from 'react';
import { isBlank, isList, isRecord } from '../schema/json.js';
import { partsOf, type Part } from './parts.js';
import { hintOf, Value } from './value.js';

/** What lets a reader change a sheet where it is shown. Each gives nothing for a field that cannot be changed. */
export interface Editing {
  readonly button: (name: string) => ReactNode;
  /** Only of the field that is being changed. */
  readonly form: (name: string) => ReactNode;
}

function Facts({
  parts,
  className,
  editing,
}: {
  parts: readonly Part[];
  className: string;
  editing?: Editing;
}) {
  if (parts.length === 0) return null;
  return (
    <dl className={className}>
      {parts.map((part) => {
        const form = editing?.form(part.name);
        return (
          <div
            key={part.name}
            title={form ? undefined : hintOf(part.schema)}
            className={form || isCompound(part) ? 'wide' : undefined}
          >
            <dt>{part.title}</dt>
            <dd>
              <Value {...part} />
              {editing?.button(part.name)}
              {form}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function isCompound({ value }: Part): boolean {
  return isList(value) || isRecord(value) || (typeof value === 'string' && value.length > 40);
}

/** Such as a place's altars, when it has none. */
function isNil({ schema, value }: Part): boolean {
  return isRecord(value)
    ? partsOf(schema, value).every((part) => !part.value || isBlank(part.value))
    : isBlank(value);
}

/** A flag shows only when it is set. */
export function isShown(part: Part): boolean {
  return !isNil(part) && part.value !== false;
}

function Section({ part, editing }: { part: Part; editing?: Editing }) {
  const { name, title, schema, value } = part;
  const parts = isRecord(value) ? partsOf(schema, value).filter(isShown) : [];
  const fitTiles =
    parts.length > 2 &&
    parts.every(
      (each) => typeof each.value === 'number' && each.title.length < 4 && Math.abs(each.value) < 1000,
    );
  return (
    <section>
      <div className="heading">
        <h3 title={hintOf(schema)}>{title}</h3>
        {editing?.button(name)}
      </div>
      {parts.length > 0 ? (
        <Facts parts={parts} className={fitTiles ? 'tiles' : 'facts'} />
      ) : (
        <Value {...part} />
      )}
      {editing?.form(name)}
    </section>
  );
}

interface SheetProps {
  readonly schema: Schema;
  readonly value: Json;
  /** The fields that are shown elsewhere. */
  readonly omit?: readonly string[];
  /** The fields that come first, of the short ones and of the long. */
  readonly leads?: readonly string[];
  /** Says nothing of what is blank. */
  readonly brief?: boolean;
  readonly editing?: Editing;
}

/** A view, a result or some odds, laid out from its schema. */
export function Sheet({ schema, value, omit = [], leads = [], brief, editing }: SheetProps) {
  const parts = partsOf(schema, value).filter(({ name }) => !omit.includes(name));
  const rank = ({ name }: Part) => (leads.includes(name) ? leads.indexOf(name) : leads.length);
  const present = parts.filter(isShown).sort((a, b) => rank(a) - rank(b));
  const blank = brief ? [] : parts.filter((part) => isNil(part) && !editing?.button(part.name));
  if (present.length === 0 && blank.length === 0) return null;
  return (
    <div className="sheet">
      <Facts parts={present.filter((part) => !isCompound(part))} className="facts" editing={editing} />
      {present.filter(isCompound).map((part) => (
        <Section key={part.name} part={part} editing={editing} />
      ))}
      {blank.length > 0 && (
        <p className="hint">Blank or zero: {blank.map(({ title }) => title.toLowerCase()).join(', ')}.</p>
      )}
    </div>
  );
}
