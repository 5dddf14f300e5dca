import type { AnyView } from '@leyline/client';
import { Eraser } from 'lucide-react';
import { useId, useState } from 'react';
import { useSend } from '../commands/use-send.js';
import { Dialog } from '../parts/dialog.js';
import { Card } from '../parts/page.js';
import { Failure } from '../parts/states.js';
import { nameOf } from '../world/table.js';

export const ERASE_CHARACTER = 'EraseCharacter';
/** A name may be in a script that the Judge's keyboard lacks. */
const CONFIRMATION = 'erase';
/** The command needs one, and erases it with the rest. */
const REASON = 'Erased at the console';

function Erasing({ view, onClose }: { view: AnyView; onClose: () => void }) {
  const id = useId();
  const [typed, setTyped] = useState('');
  const [isWanting, setWanting] = useState(false);
  const send = useSend(ERASE_CHARACTER);
  const submit = () => {
    const isMeant = typed.trim().toLowerCase() === CONFIRMATION;
    setWanting(!isMeant);
    if (isMeant) send.start({ character: view.id, reason: REASON }, onClose);
  };
  return (
    <form
      className="form erasure"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <p className="notice bad">
        This cannot be undone or corrected. To take a character out of play, retire it.
      </p>
      <div>
        <h3>What goes</h3>
        <ul>
          <li>Every name that it has had, in all of this world’s history</li>
          <li>Its labels, and the reasons given for what was done to it</li>
          <li>What was typed for its things and deeds, such as the names of its items</li>
        </ul>
      </div>
      <div>
        <h3>What stays</h3>
        <ul>
          <li>Its sheet, retired, with all its numbers, dice and dates</li>
          <li>The address of this sheet, which may spell its name</li>
          <li>Text that passed to another, or that names it in another’s history</li>
          <li>The name of its player’s link, which is erased apart</li>
          <li>Earlier forks, exports and backups, and what other systems were sent</li>
        </ul>
      </div>
      <div className="field">
        <label htmlFor={id}>Type “{CONFIRMATION}” to confirm</label>
        <input
          id={id}
          value={typed}
          autoComplete="off"
          aria-invalid={isWanting}
          aria-describedby={isWanting ? `${id}issue` : undefined}
          onChange={({ target }) => setTyped(target.value)}
        />
        {isWanting && (
          <p id={`${id}issue`} className="issue" role="alert">
            Nothing is erased until you type “{CONFIRMATION}”.
          </p>
        )}
      </div>
      <Failure error={send.error} />
      <div className="actions">
        <button className="primary" aria-disabled={send.isBusy}>
          Erase for good
        </button>
      </div>
    </form>
  );
}

export function Erasure({ view }: { view: AnyView }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Card
      title="Erasure"
      actions={
        <button className="small" onClick={() => setOpen(true)}>
          <Eraser aria-hidden /> Erase…
        </button>
      }
    >
      <p className="hint">For a player who leaves, and asks to be forgotten.</p>
      {isOpen && (
        <Dialog title={`Erase ${nameOf(view)}`} onClose={() => setOpen(false)}>
          <Erasing view={view} onClose={() => setOpen(false)} />
        </Dialog>
      )}
    </Card>
  );
}
