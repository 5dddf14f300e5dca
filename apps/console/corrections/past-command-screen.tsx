import { isRefusal, type JournalledCommand, type RetconChange } from '@leyline/client';
import { Link, Redirect, useLocation } from 'wouter';
import { ActForm } from '../commands/act-form.js';
import { ActChooser, ActInBrief, isOfTheStory } from '../commands/acts.js';
import { Card, Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { titleOfCommand } from '../schema/titles.js';
import { isRecord } from '../schema/json.js';
import { commandNamed, useTable } from '../world/table.js';
import { useCorrection, type Correction } from './gathered.js';
import { Named, useJournalled } from './journalled.js';

interface Picked {
  readonly entry: JournalledCommand;
  readonly correction: Correction;
}

/** Puts a change in the place of the one at an index, or after all others, and goes to the preview. */
function useGather({ changes, gather }: Correction, index: number) {
  const [, navigate] = useLocation();
  return (change: RetconChange) => {
    gather(changes[index] ? changes.with(index, change) : [...changes, change]);
    navigate('/corrections');
  };
}

function Insertion({ entry, correction, index }: Picked & { index: number }) {
  const { changes, atFault } = correction;
  const known = changes[index];
  const act = known && 'before' in known && known.before === entry.commandId ? known : undefined;
  const gather = useGather(correction, act ? index : -1);
  return (
    <Card title="Just before it">
      <ActChooser
        act={act}
        submit="Preview with this act"
        onSubmit={(chosen) => gather({ before: entry.commandId, ...chosen })}
        refusal={atFault?.index === index ? atFault.refusal : undefined}
      />
    </Card>
  );
}

function Revision({ entry, correction }: Picked) {
  const table = useTable();
  const { commandId, command: name, status } = entry;
  const { changes, atFault } = correction;
  const index = changes.findIndex((each) => 'commandId' in each && each.commandId === commandId);
  const known = changes[index];
  const body = known && 'body' in known ? known.body : entry.body;
  const gather = useGather(correction, index);
  const command = isOfTheStory(name) ? commandNamed(table, name) : undefined;
  return (
    <div className="columns">
      <Card title={titleOfCommand(table.ruleset, name)}>
        {status === 'dropped' && <p className="notice warn">A correction has dropped it.</p>}
        {command && isRecord(body) ? (
          <ActForm
            command={command}
            body={body}
            submit={status === 'dropped' ? 'Preview bringing it back' : 'Preview the change'}
            onSubmit={(edited) => gather({ commandId, body: edited })}
            refusal={atFault?.index === index ? atFault.refusal : undefined}
          />
        ) : (
          <>
            <ActInBrief command={name} body={body} />
            <p className="muted">
              This can only be dropped as a whole. The journal has each command that a correction put in.
            </p>
          </>
        )}
      </Card>
      <Card title="Or instead">
        <div className="actions">
          {status === 'stands' && <button onClick={() => gather({ commandId, drop: true })}>Drop it</button>}
          {isOfTheStory(name) && (
            <Link href={`/corrections/${commandId}/before/${changes.length}`} className="button">
              Put another before it
            </Link>
          )}
        </div>
        <p className="hint">You see what would change before anything is recorded.</p>
      </Card>
    </div>
  );
}

/** With `before`, the index of the change that puts another command before this one. */
export function PastCommandScreen({ commandId, before }: { commandId: string; before?: number }) {
  const correction = useCorrection();
  const { entry, error } = useJournalled(commandId);
  if (correction.confirmed) return <Redirect to="/corrections" replace />;
  if (entry?.replacedBy !== undefined && before === undefined)
    return <Redirect to={`/corrections/${entry.replacedBy}`} replace />;

  const part = () => {
    if (isRefusal(error, 'not-found'))
      return <Empty>The journal does not have this command, so it cannot be corrected.</Empty>;
    if (!entry) return error ? <Failure error={error} /> : <Loading what="Reading the journal" />;
    if (entry.status === 'undone') return <Empty>It has been undone, so there is nothing to correct.</Empty>;
    if (!isOfTheStory(entry.command) && entry.command !== 'Retcon')
      return <Empty>This is final, and cannot be corrected.</Empty>;
    if (before === undefined) return <Revision entry={entry} correction={correction} />;
    return <Insertion entry={entry} correction={correction} index={before} />;
  };
  const back = (
    <Link href="/corrections" className="button">
      Back to the journal
    </Link>
  );
  return (
    <Page title="Correct a command" lead={entry && <Named entry={entry} />} actions={back}>
      {part()}
    </Page>
  );
}
