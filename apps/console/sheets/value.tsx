import { hintsOf, type Calendar, type RulesetDescription, type Schema } from '@leyline/client';
import { isBlank, isList, isRecord, textAt } from '../schema/json.js';
import { itemsOf, narrowed, REFERS_TO } from '../schema/shapes.js';
import { capitalized, figure, inWords, percent, plain, signed } from '../schema/words.js';
import { momentInWords, spanInWords } from '../world/calendar.js';
import { useTable } from '../world/table.js';
import { headOf, isFreeText, partsOf, type Part } from './parts.js';
import { Reference } from './reference.js';

const MOST_UNFOLDED = 8;

function numberInWords(number: number, unit: string | undefined, calendar: Calendar): string {
  if (unit === 'fraction' || unit === 'chance') return percent(number);
  if (unit === 'moment') return momentInWords(number, calendar);
  if (unit === 'span') return spanInWords(number, calendar);
  if (unit === 'percent') return `${figure(number)}%`;
  if (unit === 'modifier') return signed(number);
  return unit ? `${figure(number)} ${unit}` : figure(number);
}

/** A word of the rules reads as one. What a person wrote stays as written, and so do dice and sentences. */
function textInWords(text: string, schema: Schema, { commands }: RulesetDescription): string {
  if (isFreeText(schema)) return text;
  const command = commands.find(({ name }) => name === text);
  if (command) return command.title;
  if (schema.const !== undefined || schema.enum || /^[a-z]{2}[\w-]*$/.test(text)) return inWords(text);
  return /^[a-z]{2}/.test(text) ? capitalized(text) : text;
}

export interface ValueProps {
  readonly schema: Schema;
  readonly value: unknown;
}

export function hintOf({ description }: Schema): string | undefined {
  return description && plain(description);
}

export function Inline({ parts }: { parts: readonly Part[] }) {
  const told = parts.filter(({ value }) => !isBlank(value));
  if (told.length === 0) return null;
  return (
    <dl className="inline">
      {told.map(({ name, title, schema, value }) => (
        <div key={name} title={hintOf(schema)}>
          <dt>{title}</dt>
          <dd>
            <Value schema={schema} value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Row({ schema, value }: ValueProps) {
  const parts = isRecord(value) ? partsOf(schema, value) : [];
  const head = headOf(parts);
  if (!head) return <Value schema={schema} value={value} />;
  return (
    <div className="titled">
      <strong>
        <Value {...head} />
      </strong>
      <Inline parts={parts.filter((part) => part !== head)} />
    </div>
  );
}

function Rows({ schema, rows }: { schema: Schema; rows: readonly unknown[] }) {
  const listOf = (some: readonly unknown[]) => (
    <ul className="rows">
      {some.map((row, index) => (
        <li key={index}>
          <Row schema={schema} value={row} />
        </li>
      ))}
    </ul>
  );
  if (rows.length <= MOST_UNFOLDED + 2) return listOf(rows);
  return (
    <div>
      {listOf(rows.slice(0, MOST_UNFOLDED))}
      <details>
        <summary>{figure(rows.length - MOST_UNFOLDED)} more</summary>
        {listOf(rows.slice(MOST_UNFOLDED))}
      </details>
    </div>
  );
}

/** Any value of any ruleset, on one line or a few. */
export function Value({ schema: declared, value }: ValueProps) {
  const { settings, ruleset } = useTable();
  const schema = narrowed(declared, value);
  // A hint may be on a union or a list, or on the member that the value belongs to.
  const [outer, own] = [hintsOf(declared), hintsOf(schema)];
  const [unit, titles] = [own.unit ?? outer.unit, { ...outer.titles, ...own.titles }];
  const kind = schema[REFERS_TO];
  if (isBlank(value)) return <span className="muted">None</span>;
  if (typeof value === 'number') return numberInWords(value, unit, settings.calendar);
  if (typeof value === 'string') {
    if (kind) return <Reference kind={kind} id={value} />;
    return <bdi>{textAt(titles, value) ?? textInWords(value, schema, ruleset)}</bdi>;
  }
  if (isRecord(value)) {
    const parts = partsOf(schema, value);
    const isEmpty = parts.every((part) => isBlank(part.value));
    return isEmpty ? <span className="muted">None</span> : <Inline parts={parts} />;
  }
  if (!isList(value)) return value ? 'Yes' : 'No';
  if (value.some(isRecord)) return <Rows schema={itemsOf(schema)} rows={value} />;

  const item = { ...itemsOf(schema), 'x-unit': unit, 'x-titles': titles };
  if (outer.numbered) {
    const { by, from } = outer.numbered;
    const parts = value.map((each, index) => {
      const title = `${by} ${from + index}:`;
      return { name: title, title, schema: item, value: each };
    });
    return <Inline parts={parts} />;
  }
  return (
    <ul className="chips">
      {value.map((each, index) => (
        <li key={index}>
          <Value schema={item} value={each} />
        </li>
      ))}
    </ul>
  );
}
