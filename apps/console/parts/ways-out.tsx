import { isRefusal, type Json, type Schema } from '@leyline/client';
import { Link } from 'wouter';
import { fieldOf, withoutNull } from '../schema/shapes.js';

function formOf(command: string, body: Json): string {
  const known = Object.entries(body).filter(
    (field): field is [string, string] => typeof field[1] === 'string' && /^[\w-]+$/.test(field[1]),
  );
  return ['/commands', command, ...known.flat()].join('/');
}

/** The fields that the end of a form's address fills in, as in `character/mira/spell/gate`. */
export function givenIn(schema: Schema, path = ''): Json {
  const pairs = [...path.matchAll(/([^/]+)\/([^/]+)/g)];
  const takesSeveral = (field: string) => withoutNull(fieldOf(schema, field)).type === 'array';
  return Object.fromEntries(pairs.map(([, field = '', id]) => [field, takesSeveral(field) ? [id] : id]));
}

interface WaysOutProps {
  readonly from: unknown;
  /** Where the refused act is not of the present, but of a forecast or the past. */
  readonly putFirst?: (act: { command: string; body: Json }) => void;
}

/** The acts that a refusal points to, each leading to its form with what is known filled in. */
export function WaysOut({ from, putFirst }: WaysOutProps) {
  if (!isRefusal(from) || from.acts.length === 0) return null;
  return (
    <div className="actions ways-out" role="group" aria-label="What would help">
      {from.acts.map(({ command, title, body = {} }) =>
        putFirst ? (
          <button key={command} type="button" className="small" onClick={() => putFirst({ command, body })}>
            Put “{title}” first
          </button>
        ) : (
          <Link key={command} href={formOf(command, body)} className="button small">
            {title}
          </Link>
        ),
      )}
    </div>
  );
}
