import { measureOf, type Calendar, type Json, type Schema } from '@leyline/client';
import { isBlank, isList, isRecord, textAt } from '../schema/json.js';
import { fieldOf, itemsOf, narrowed, REFERS_TO } from '../schema/shapes.js';
import { capitalized, figure, inWords, percent, plain, signed } from '../schema/words.js';
import { momentInWords, spanInWords } from '../world/calendar.js';
import { useTable } from '../world/table.js';
import { Reference } from './reference.js';

const MOST_UNFOLDED = 8;
/** The first of these that a row has is what it is called. */
const TITLES = ['name', 'condition', 'result', 'creature', 'summary', 'kind', 'spell'];

function numberInWords(name: string, schema: Schema, number: number, calendar: Calendar): string {
  const unit = measureOf(name, schema);
  if (unit === 'fraction') return percent(number);
  if (unit === 'moment') return momentInWords(number, calendar);
  if (unit === 'span') return spanInWords(number, calendar);
  if (unit === 'percent') return `${figure(number)}%`;
  if (unit === 'modifier') return signed(number);
  return unit ? `${figure(number)} ${unit}` : figure(number);
}

/** A word of the rules reads as one. What a person wrote stays as written. */
function textInWords(name: string, schema: Schema, text: string): string {
  if (schema.const !== undefined || schema.enum !== undefined || name === 'command') return inWords(text);
  if (name === 'id' && /^[a-z]+(-[a-z]+)+$/.test(text)) return inWords(text);
  if (/(^id|Id|name|seed|salt)$/i.test(name) || !/^[a-z]{2}[a-z -]*$/.test(text)) return text;
  return text.includes(' ') ? capitalized(text) : inWords(text);
}

const hintOf = ({ description }: Schema) => description && plain(description);

export interface ValueProps {
  readonly schema: Schema;
  readonly value: unknown;
  /** Of its field. */
  readonly name?: string;
}

/** An id comes last: it is only there to be typed into a command. */
function Fields({ schema, value }: { schema: Schema; value: Json }) {
  const fields = Object.entries(value)
    .filter(([, each]) => !isBlank(each))
    .sort(([a], [b]) => Number(a === 'id') - Number(b === 'id'));
  return (
    <dl className="inline">
      {fields.map(([key, each]) => (
        <div key={key} title={hintOf(fieldOf(schema, key))}>
          <dt>{inWords(key)}</dt>
          <dd>
            <Value schema={fieldOf(schema, key)} value={each} name={key} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Row({ schema: declared, value }: ValueProps) {
  const schema = narrowed(declared, value);
  const title = TITLES.find((key) => textAt(value, key) !== undefined);
  if (title === undefined || !isRecord(value)) return <Value schema={schema} value={value} />;
  return (
    <div className="titled">
      <strong>
        <Value schema={fieldOf(schema, title)} value={value[title]} name={title} />
      </strong>
      <Fields schema={schema} value={{ ...value, [title]: undefined }} />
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
export function Value({ schema: declared, value, name = '' }: ValueProps) {
  const { calendar } = useTable().settings;
  const schema = narrowed(declared, value);
  const kind = schema[REFERS_TO];
  if (isBlank(value)) return <span className="muted">None</span>;
  if (typeof value === 'number') return numberInWords(name, schema, value, calendar);
  if (typeof value === 'string')
    return kind ? <Reference kind={kind} id={value} /> : <bdi>{textInWords(name, schema, value)}</bdi>;
  if (isRecord(value)) return <Fields schema={schema} value={value} />;
  if (!isList(value)) return value ? 'Yes' : 'No';
  if (value.some(isRecord)) return <Rows schema={itemsOf(schema)} rows={value} />;

  const { description = '' } = schema;
  if (/by spell level/i.test(description)) {
    const first = description.includes('from 0') ? 0 : 1;
    const levels = value.map((each, index) => [`level ${first + index}:`, each] as const);
    return <Fields schema={{}} value={Object.fromEntries(levels)} />;
  }
  return (
    <ul className="chips">
      {value.map((each, index) => (
        <li key={index}>
          <Value schema={{ description, ...itemsOf(schema) }} value={each} name={name} />
        </li>
      ))}
    </ul>
  );
}
