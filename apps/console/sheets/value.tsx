import type { Calendar, Schema } from '@leyline/client';
import { isBlank, isList, isRecord } from '../schema/json.js';
import { fieldOf, itemsOf, narrowed, REFERS_TO } from '../schema/shapes.js';
import { capitalized, figure, inWords, percent } from '../schema/words.js';
import { momentInWords, spanInWords } from '../time/calendar.js';
import { useTable } from '../world/table.js';
import { Reference } from './reference.js';

const MOMENT = /^(at|until|since|time)$|[a-z](At|Until|Since)$/;
const SPAN = /^(duration|seconds|period|catchUp)$|[a-z](Duration|Seconds)$/;

/** Game time is a plain integer in a schema. Rulesets name such fields alike, and that is how they are known. */
function numberInWords(
  name: string,
  { format, description = '' }: Schema,
  number: number,
  calendar: Calendar,
): string {
  if (format === 'chance') return percent(number);
  if (format === 'game-time' || MOMENT.test(name)) return momentInWords(number, calendar);
  if (format === 'game-span' || SPAN.test(name) || /^(In|The) seconds\b/.test(description))
    return spanInWords(number, calendar);
  if (/^In percent/.test(description)) return `${figure(number)}%`;
  const unit = /^In (gp|square feet|feet)\b/.exec(description)?.[1];
  return unit ? `${figure(number)} ${unit}` : figure(number);
}

/** A word of the rules reads as one. What a person wrote stays exactly as written. */
function textInWords(name: string, schema: Schema, text: string): string {
  const isRuleWord = schema.const !== undefined || schema.enum !== undefined || name === 'command';
  if (isRuleWord) return inWords(text);
  return /^[a-z]{2}[a-z -]*$/.test(text) && !/(^id|Id|name|seed|salt)$/i.test(name)
    ? capitalized(text)
    : text;
}

export interface ValueProps {
  readonly schema: Schema;
  readonly value: unknown;
  /** Of its field. */
  readonly name?: string;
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
  if (isList(value)) {
    return (
      <ul className={value.some(isRecord) ? 'rows' : 'chips'}>
        {value.map((each, index) => (
          <li key={index}>
            <Value schema={itemsOf(schema)} value={each} name={name} />
          </li>
        ))}
      </ul>
    );
  }
  if (!isRecord(value)) return value ? 'Yes' : 'No';
  return (
    <dl className="inline">
      {Object.entries(value)
        .filter(([, each]) => !isBlank(each))
        .map(([key, each]) => (
          <div key={key} title={fieldOf(schema, key).description}>
            <dt>{inWords(key)}</dt>
            <dd>
              <Value schema={fieldOf(schema, key)} value={each} name={key} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
