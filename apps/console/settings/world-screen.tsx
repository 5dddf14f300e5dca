import { Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { Card } from '../parts/page.js';
import { useTable } from '../world/table.js';
import { SettingsPage } from './sections.js';
import { DeleteDialog, RenameDialog } from './world-dialogs.js';

const PACINGS = {
  instant: 'An act resolves at once, as at a table.',
  clocked: 'An act keeps its characters busy until the clock gets there.',
};

export function WorldScreen() {
  const { world, settings, ruleset, seat } = useTable();
  const [, navigate] = useLocation();
  const [asked, ask] = useState<'rename' | 'delete'>();
  const close = () => ask(undefined);
  const subject = { world, name: settings.name, onClose: close };
  const rename = (
    <button onClick={() => ask('rename')}>
      <Pencil aria-hidden /> Rename
    </button>
  );
  return (
    <SettingsPage title="This world" lead="Its name can change. Its magic and its pacing stay for life.">
      <div className="columns even">
        <Card title={settings.name} actions={rename}>
          <dl className="facts">
            <div className="wide">
              <dt>Magic</dt>
              <dd>{ruleset.name}</dd>
            </div>
            <div className="wide">
              <dt>Pacing</dt>
              <dd>{PACINGS[settings.pacing]}</dd>
            </div>
          </dl>
        </Card>
        <Card title="Deleting">
          {seat.role === 'operator' ? (
            <div className="spread">
              <p>A deleted world is gone for good, with all its history.</p>
              <button className="destroys" onClick={() => ask('delete')}>
                <Trash2 aria-hidden /> Delete this world
              </button>
            </div>
          ) : (
            <p className="muted">Only the operator of this server can delete a world.</p>
          )}
        </Card>
      </div>
      {asked === 'rename' && <RenameDialog {...subject} onDone={close} />}
      {asked === 'delete' && <DeleteDialog {...subject} onDone={() => navigate('~/')} />}
    </SettingsPage>
  );
}
