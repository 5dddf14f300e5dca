import type { AnyView } from '@leyline/client';
import { numberAt, textAt } from '../schema/json.js';
import { capitalized, inWords } from '../schema/words.js';

const FLAGS = { stigmatized: 'bad', powersLost: 'bad', retired: 'plain', hidden: 'warn' };
const CALLINGS = ['alignment', 'shade', 'kind', 'tradition', 'title'];

/** Such as "Level 7 neutral ceremonialist". */
export function summaryOf(view: AnyView): string {
  const level = numberAt(view, 'level');
  const words = CALLINGS.flatMap((key) => textAt(view, key) ?? []).filter((word) => word !== 'none');
  return capitalized(
    [...(level === undefined ? [] : [`level ${level}`]), ...words].join(' ').replaceAll('-', ' '),
  );
}

/** What a Judge should notice first. With `lead`, it follows a summary. */
export function Badges({ view, lead }: { view: AnyView; lead?: boolean }) {
  return (
    <span className="badges">
      {lead && summaryOf(view)}
      {Object.entries(FLAGS).map(
        ([flag, tone]) =>
          view[flag] === true && (
            <span key={flag} className={`badge ${tone}`}>
              {inWords(flag)}
            </span>
          ),
      )}
      {!!view.activity && <span className="badge plain">Busy</span>}
    </span>
  );
}
