import { isRefusal, randomKey, type Issue, type RosterOptions, type RosterReport } from '@leyline/client';
import { Upload } from 'lucide-react';
import { useState } from 'react';
import { useWrite } from '../forms/use-write.js';
import { Dialog } from '../parts/dialog.js';
import { Failure, Loading } from '../parts/states.js';
import { capitalized } from '../schema/words.js';
import { useTable } from '../world/table.js';
import { useCurrentReading } from '../world/use-reading.js';
import { ImportChanges } from './import-changes.js';

function Findings({ issues, tone }: { issues: readonly Issue[]; tone: string }) {
  if (issues.length === 0) return null;
  return (
    <div className={`notice ${tone}`} role="alert">
      <ul>
        {issues.map(({ path, message }, index) => (
          <li key={index}>
            {capitalized(path || 'the file')} {message}.
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Choosing a file only checks it. Nothing is recorded until the Judge has seen what it would do. */
function Importing({ onDone }: { onDone: () => void }) {
  const { id, roster } = useTable().world;
  const upload = (file: File, options: RosterOptions): Promise<RosterReport> =>
    /\.json$/i.test(file.name) ? roster.importFoundry(file, options) : roster.import(file, options);
  const [chosen, setChosen] = useState<{ file: File; key: string }>();
  const record = useWrite([id, 'ImportRoster'], (file: File, idempotencyKey) =>
    upload(file, { idempotencyKey }),
  );
  const check = useCurrentReading(
    ['dry run', chosen?.key],
    async (signal) => chosen && upload(chosen.file, { dryRun: true, signal }),
    chosen !== undefined && !record.isBusy,
  );
  const report = check.isSuccess && !check.isPlaceholderData ? check.data : undefined;
  const error = record.error ?? check.error;
  const issues = isRefusal(error) ? error.errors : [];
  const choose = (file?: File) => {
    record.reset();
    if (file) setChosen({ file, key: randomKey() });
  };
  return (
    <div className="form">
      <div className="field">
        <label htmlFor="roster-file">A CSV file, or actors exported from Foundry VTT</label>
        <input
          id="roster-file"
          type="file"
          accept=".csv,.tsv,.txt,.json"
          // Otherwise choosing the same file again, once it is mended, would go unnoticed.
          onClick={({ currentTarget }) => (currentTarget.value = '')}
          onChange={({ target }) => choose(target.files?.[0])}
        />
        <p className="hint">
          One character a row, under headings such as name and level. An exported roster has them all.
        </p>
      </div>
      {chosen && !report && !error && <Loading what="Checking the file" />}
      {issues.length > 0 ? <Findings issues={issues} tone="bad" /> : <Failure error={error} />}
      {chosen && report && (
        <>
          <ImportChanges report={report} />
          <Findings issues={report.warnings} tone="warn" />
          <div className="actions">
            <button
              className="primary"
              disabled={record.isBusy}
              onClick={() => record.start(chosen.file, onDone)}
            >
              Import
            </button>
          </div>
        </>
      )}
    </div>
  );
}

export function RosterImport() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <Upload aria-hidden /> Import a roster
      </button>
      {isOpen && (
        <Dialog title="Import a roster" onClose={() => setOpen(false)}>
          <Importing onDone={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}
