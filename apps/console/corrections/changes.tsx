import type { RetconChange } from '@leyline/client';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { ActInBrief, ActRefusal, schemaOfAct, useLegible, type Act } from '../commands/acts.js';
import { Card } from '../parts/page.js';
import { WaysOut } from '../parts/ways-out.js';
import { titleOfCommand } from '../schema/titles.js';
import { useTable } from '../world/table.js';
import { Comparison } from './comparison.js';
import { addressOf, type Correction } from './gathered.js';
import { Named, useJournalled } from './journalled.js';

const pickedFor = (change: RetconChange) => ('before' in change ? change.before : change.commandId);

function Change({
  change,
  refusal,
  children,
}: {
  change: RetconChange;
  refusal: unknown;
  children: ReactNode;
}) {
  const table = useTable();
  const { entry } = useJournalled(pickedFor(change));
  const command = 'before' in change ? change.command : (entry?.command ?? '');
  const title = titleOfCommand(table.ruleset, command);
  const legible = useLegible(command);
  const told = () => {
    if ('before' in change)
      return {
        lead: (
          <>
            Put <strong>{title}</strong> before
          </>
        ),
        body: change.body,
      };
    if ('drop' in change) return { lead: 'Drop', body: entry?.body };
    return entry?.status === 'dropped'
      ? { lead: 'Bring back', body: change.body }
      : { lead: 'Change', edited: change.body };
  };
  const { lead, body, edited } = told();
  return (
    <div>
      <p>
        {lead} <Named entry={entry} />
      </p>
      <ActInBrief command={command} body={body} />
      {edited && entry && (
        <Comparison
          label={title}
          schema={schemaOfAct(table, command)}
          headings={['As sent', 'Corrected']}
          sides={[legible(entry.body), legible(edited)]}
        />
      )}
      <ActRefusal command={command} refusal={refusal} />
      {children}
    </div>
  );
}

export function Changes({ correction: { changes, gather, atFault, preview } }: { correction: Correction }) {
  const [, navigate] = useLocation();
  const putBefore = (change: RetconChange, index: number, act: Act) => {
    const first = { before: pickedFor(change), ...act };
    gather(changes.toSpliced(index, 0, first));
    navigate(addressOf(first, index));
  };
  const discard = (
    <button className="small" onClick={() => gather([])}>
      Discard all
    </button>
  );
  return (
    <Card title="Changes" actions={discard}>
      <ol className="rows">
        {changes.map((change, index) => (
          <li key={addressOf(change, index)} className="change">
            <Change change={change} refusal={atFault?.index === index ? atFault.refusal : undefined}>
              {atFault?.index === index && (
                <WaysOut from={preview.error} putFirst={(act) => putBefore(change, index, act)} />
              )}
            </Change>
            <Link
              href={addressOf(change, index)}
              className="button small"
              aria-label={`Edit change ${index + 1}`}
            >
              Edit
            </Link>
            <button
              className="icon"
              aria-label={`Remove change ${index + 1}`}
              onClick={() => gather(changes.toSpliced(index, 1))}
            >
              <X aria-hidden />
            </button>
          </li>
        ))}
      </ol>
      <p className="hint">Nothing is recorded yet. Pick more from the journal to correct them together.</p>
    </Card>
  );
}
