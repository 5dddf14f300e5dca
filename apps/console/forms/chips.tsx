import { X } from 'lucide-react';
import { isEmptied } from './draft.js';
import type { FieldProps } from './field-frame.js';

interface ChipProps {
  readonly text: string;
  /** The name of its button. */
  readonly removal: string;
  readonly onRemove: () => void;
}

export function Chip({ text, removal, onRemove }: ChipProps) {
  return (
    <li>
      <bdi>{text}</bdi>
      <button type="button" className="icon" aria-label={removal} onClick={onRemove}>
        <X aria-hidden />
      </button>
    </li>
  );
}

/** Shows that an optional list will be sent empty, and offers to leave it out instead. */
export function Emptied({ schema, label, required, draft, onChange }: FieldProps) {
  if (required || !isEmptied(schema, draft)) return null;
  return (
    <ul className="chips">
      <Chip text="None" removal={`Leave out ${label}`} onRemove={() => onChange(undefined)} />
    </ul>
  );
}
