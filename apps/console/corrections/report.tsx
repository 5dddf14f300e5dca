import type { Difference, RefusedCommand, RetconReport } from '@leyline/client';
import { useState, type ReactNode } from 'react';
import { ActInBrief } from '../commands/acts.js';
import { whyRefused } from '../forms/part-refused.js';
import { reasonFor } from '../parts/refusal-words.js';
import { titleOfCommand } from '../schema/titles.js';
import { textAt } from '../schema/json.js';
import { counted, figure, inWords } from '../schema/words.js';
import { momentInWords } from '../world/calendar.js';
import { collectionOf, useTable } from '../world/table.js';
import { useView } from '../world/use-view.js';
import { Comparison } from './comparison.js';
import { CorrectLink } from '../sheets/correct-link.js';
import { Named, useJournalled } from './journalled.js';

const A_PAGE = 10;

function Some<Item>({ items, row }: { items: readonly Item[]; row: (item: Item) => ReactNode }) {
  const [shown, show] = useState(A_PAGE);
  return (
    <>
      <ul className="rows">{items.slice(0, shown).map(row)}</ul>
      {items.length > shown && (
        <button onClick={() => show(shown * 4)}>Show more of the other {figure(items.length - shown)}</button>
      )}
    </>
  );
}

function Differing({ stream, before, after, isDone }: Difference & { isDone: boolean }) {
  const [kind = '', id = ''] = stream.split('/');
  const schema = collectionOf(useTable(), kind)?.schema ?? {};
  const { view } = useView(kind, before && after ? id : undefined);
  const name = [before, after, view].map((each) => textAt(each, 'name')).find(Boolean) ?? inWords(kind);
  const [gone, come] = isDone
    ? ['No longer exists', 'Now exists']
    : ['Would no longer exist', 'Would come to exist'];
  return (
    <li>
      <h4>
        <bdi>{name}</bdi> {!after && <span className="badge bad">{gone}</span>}
        {!before && <span className="badge good">{come}</span>}
      </h4>
      {before && after && (
        <Comparison label={name} schema={schema} headings={['Before', 'After']} sides={[before, after]} />
      )}
    </li>
  );
}

function Refused({ commandId, command, ...refusal }: RefusedCommand) {
  const { ruleset } = useTable();
  const { entry } = useJournalled(commandId);
  return (
    <li className="change">
      <div>
        <p>
          <Named entry={entry} />
        </p>
        {entry && <ActInBrief command={command} body={entry.body} />}
        <p className="issue">{reasonFor({ ...refusal, detail: whyRefused(refusal) })}</p>
      </div>
      <CorrectLink commandId={commandId} what={titleOfCommand(ruleset, command)} />
    </li>
  );
}

/** Who ends up different, and what the corrected past does not allow. */
export function Report({ report, isDone = false }: { report: RetconReport; isDone?: boolean }) {
  const { calendar } = useTable().settings;
  const { differences, differenceCount, refused, from, to } = report;
  const verb = isDone ? 'changed' : 'would change';
  return (
    <>
      <p role="status">
        {differenceCount === 0 ? `No sheet ${verb}.` : `${counted(differenceCount, 'sheet')} ${verb}.`}{' '}
        {refused.length > 0 &&
          `${counted(refused.length, 'later command')} ${isDone ? 'had to be dropped' : 'would be refused'}. `}
        {to !== from &&
          `The date ${isDone ? 'went' : 'would go'} from ${momentInWords(from, calendar)} to ${momentInWords(to, calendar)}.`}
      </p>
      {refused.length > 0 && (
        <>
          <h3>{isDone ? 'Dropped' : 'Would be refused'}</h3>
          <Some items={refused} row={(each) => <Refused key={each.commandId} {...each} />} />
        </>
      )}
      {differenceCount > 0 && (
        <>
          <h3>Who ends up different</h3>
          <Some
            items={differences}
            row={(each) => <Differing key={each.stream} {...each} isDone={isDone} />}
          />
        </>
      )}
      {differenceCount > differences.length && (
        <p className="hint">Only the first {figure(differences.length)} are listed.</p>
      )}
    </>
  );
}
