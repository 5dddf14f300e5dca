import type { Schema } from '@leyline/client';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { at, textAt } from '../schema/json.js';
import { useSession } from '../session/session.js';

const NEW_ID: Schema = {
  properties: {
    id: { type: 'string', description: 'Of the new world: small letters, digits and hyphens' },
    keepSeed: { type: 'boolean', description: 'For a world that is moved here. A copy gets fresh dice.' },
  },
  required: ['id'],
};

export function ImportWorld({ onClose }: { onClose: () => void }) {
  const { leyline } = useSession();
  const [, navigate] = useLocation();
  const [file, setFile] = useState<File>();
  const upload = async (body: unknown, idempotencyKey: string) => {
    if (!file) throw new Error('Choose the file first.');
    const keepSeed = at(body, 'keepSeed') === true;
    const { id } = await leyline.importWorld(textAt(body, 'id') ?? '', file, { keepSeed, idempotencyKey });
    navigate(`/worlds/${id}`);
  };
  return (
    <Dialog title="Import a world" onClose={onClose}>
      <div className="field">
        <label htmlFor="export-file">An exported history</label>
        <input
          id="export-file"
          type="file"
          accept=".ndjson"
          onChange={({ target }) => setFile(target.files?.[0])}
        />
      </div>
      <Asking schema={NEW_ID} submit="Import" subject={[file]} act={upload} />
    </Dialog>
  );
}
