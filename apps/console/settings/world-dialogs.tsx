import type { Json, Schema, World } from '@leyline/client';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { textAt } from '../schema/json.js';

const NAME: Schema = { properties: { name: { type: 'string' } }, required: ['name'] };
const CONFIRMATION: Schema = {
  properties: { name: { type: 'string', title: 'Type its name to confirm' } },
  required: ['name'],
};

interface WorldDialogProps {
  readonly world: World;
  readonly name: string;
  readonly onClose: () => void;
  readonly onDone: () => unknown;
}

/** A page shows a run of spaces as one. */
const asShown = (name = '') => name.normalize().replace(/\s+/g, ' ').trim();

export function RenameDialog({ world, name, onClose, onDone }: WorldDialogProps) {
  const rename = async (body: Json, idempotencyKey: string) => {
    await world.rename(textAt(body, 'name') ?? '', { idempotencyKey });
    await onDone();
  };
  return (
    <Dialog title={`Rename ${name}`} onClose={onClose}>
      <p>Its address and every link to it stay as they are.</p>
      <Asking schema={NAME} submit="Rename it" first={{ name }} subject={[world.id]} act={rename} />
    </Dialog>
  );
}

export function DeleteDialog({ world, name, onClose, onDone }: WorldDialogProps) {
  const remove = async (body: Json, idempotencyKey: string) => {
    if (asShown(textAt(body, 'name')) !== asShown(name))
      throw new Error(`That is not its name, so nothing is deleted. Type “${name}”.`);
    await world.delete({ idempotencyKey });
    await onDone();
  };
  return (
    <Dialog title={`Delete ${name} for good?`} onClose={onClose}>
      <p className="notice bad">
        Its whole history, its characters, its links and its webhooks go at once, and nothing brings them
        back. Its forks stay.
      </p>
      <p>If you may want it again, first export it from its History.</p>
      <Asking schema={CONFIRMATION} submit="Delete it for good" subject={[world.id]} act={remove} />
    </Dialog>
  );
}
