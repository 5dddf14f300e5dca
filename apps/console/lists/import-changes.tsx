import type { RosterReport, Schema } from '@leyline/client';
import { fieldAt, type TitledField } from '../schema/paths.js';
import { counted, figure } from '../schema/words.js';
import { Value } from '../sheets/value.js';
import { collectionOf, nameOf, useMirror, useTable } from '../world/table.js';

const MOST_SHOWN = 200;

function inBrief({ created, updated, changes, changed = changes.length }: RosterReport): string {
  const deeds = [
    created > 0 && `create ${counted(created, 'character')}`,
    changed > 0 && `change ${created > 0 ? figure(changed) : counted(changed, 'character')}`,
  ].filter((deed) => deed !== false);
  const same = updated - changed;
  if (deeds.length === 0) return 'This would change no one.';
  const rest =
    same > 0 ? ` The other ${same === 1 ? 'one stays as it is' : `${figure(same)} stay as they are`}.` : '';
  return `This would ${deeds.join(' and ')}.${rest}`;
}

const LABEL = 'labels.';

/** A label's name may hold dots, and stays as written. */
function cellAt(sheet: Schema, path: string): TitledField {
  return path.startsWith(LABEL)
    ? { title: `Label ${path.slice(LABEL.length)}`, schema: { type: 'string' } }
    : fieldAt(sheet, path);
}

/** What a dry run found: each sheet that would change, with its fields before and after. */
export function ImportChanges({ report }: { report: RosterReport }) {
  const sheet = collectionOf(useTable(), 'character')?.schema ?? {};
  const { views } = useMirror('character');
  const { changes, changed = changes.length } = report;
  return (
    <>
      <p role="status">{inBrief(report)}</p>
      {changes.length > 0 && (
        <ul className="rows import-changes" aria-label="Changes" tabIndex={0}>
          {changes.slice(0, MOST_SHOWN).map(({ id, row, values = [] }) => (
            <li key={id}>
              <strong dir="auto">{nameOf(views.get(id) ?? { id })}</strong>{' '}
              <span className="muted">{row}</span>
              <dl>
                {values.map(({ field, before, after }) => {
                  const { title, schema } = cellAt(sheet, field);
                  return (
                    <div key={field}>
                      <dt>{title}</dt>
                      <dd>
                        <span className="muted">from</span> <Value schema={schema} value={before} />{' '}
                        <span className="muted">to</span> <Value schema={schema} value={after} />
                      </dd>
                    </div>
                  );
                })}
              </dl>
            </li>
          ))}
          {changed > MOST_SHOWN && <li className="muted">And {figure(changed - MOST_SHOWN)} more.</li>}
        </ul>
      )}
    </>
  );
}
