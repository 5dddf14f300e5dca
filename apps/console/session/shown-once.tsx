import { Copy } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { invitationLink } from './links.js';

interface ShownOnceProps {
  readonly id: string;
  readonly label: string;
  readonly secret: string;
  readonly hint: string;
  readonly children?: ReactNode;
}

/** A secret that the server will not give again. */
export function ShownOnce({ id, label, secret, hint, children }: ShownOnceProps) {
  const box = useRef<HTMLInputElement>(null);
  const [note, setNote] = useState('');
  const copy = async () => {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(secret);
      setNote('Copied.');
    } catch {
      // A page served over plain HTTP has no clipboard.
      setNote('It is selected: copy it with your keyboard or menu.');
    }
  };
  return (
    <div className="field invitation">
      <label htmlFor={id}>{label}</label>
      <div className="pair">
        <input
          id={id}
          ref={box}
          readOnly
          autoFocus
          value={secret}
          onFocus={({ target }) => target.select()}
        />
        <button onClick={() => void copy()}>
          <Copy aria-hidden /> Copy
        </button>
      </div>
      <p className="hint" role="status">
        {note || hint}
      </p>
      {children}
    </div>
  );
}

export function InvitationLink({ id, label, token }: { id: string; label: string; token: string }) {
  const isLocal = ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname);
  return (
    <ShownOnce
      key={token}
      id={id}
      label={label}
      secret={invitationLink(token)}
      hint="It is shown only now, and works for whoever has it until you revoke it."
    >
      {isLocal && (
        <p className="hint">
          This address works only on this computer. For other devices, start Leyline with HOST=0.0.0.0 and
          open the console by this computer’s network address.
        </p>
      )}
    </ShownOnce>
  );
}
