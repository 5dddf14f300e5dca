import type { Json, Schema } from '@leyline/client';
import { useState } from 'react';
import { Asking } from '../forms/asking.js';
import { draftAsSent } from '../forms/as-sent.js';
import { Dialog } from '../parts/dialog.js';
import { Card } from '../parts/page.js';
import { at, isBlank, listAt } from '../schema/json.js';
import { optionsSchema } from '../schema/options-schema.js';
import { isSame } from '../schema/same.js';
import { fieldsOf } from '../schema/shapes.js';
import { titleOfField } from '../schema/titles.js';
import { plain } from '../schema/words.js';
import { Value, type ValueProps } from '../sheets/value.js';
import { isJudge, useTable } from '../world/table.js';
import { REASON, RestoreDialog, Since } from './amendments.js';
import { withPaths } from './with-paths.js';

interface Option {
  readonly name: string;
  readonly schema: Schema;
}

/** An option that is off, empty or not given is all one to the rules. */
const inEffect = (value: unknown) => (isBlank(value) || value === false ? null : value);

function Setting({ schema, value }: ValueProps) {
  if (schema.type === 'boolean') return value === true ? 'On' : 'Off';
  if (isBlank(value)) return schema.type === 'array' ? 'None' : 'Not set';
  return <Value schema={schema} value={value} />;
}

function ChangeDialog({ name, schema, onClose }: Option & { onClose: () => void }) {
  const { world, rules } = useTable();
  const form: Schema = {
    properties: { [name]: schema, reason: REASON },
    required: [name, 'reason'],
  };
  const [first] = useState(() => draftAsSent(form, { [name]: at(rules.options, name) }));
  const amend = async (body: Json, idempotencyKey: string) => {
    const value = at(body, name) ?? null;
    await world
      .send('AmendRules', { options: { [name]: value }, reason: body.reason }, { idempotencyKey })
      .catch(withPaths((path) => path.replace(/^options\./, '')));
    onClose();
  };
  return (
    <Dialog title="Amend an option" onClose={onClose}>
      <p>It holds from now on. The past stands.</p>
      <Asking schema={form} submit="Amend the rules" first={first} subject={[world.id, name]} act={amend} />
    </Dialog>
  );
}

function OptionRow({ name, schema }: Option) {
  const table = useTable();
  const [asked, ask] = useState<'change' | 'restore'>();
  const close = () => ask(undefined);
  const title = titleOfField(name, schema);
  const [value, usual] = [at(table.rules.options, name), at(table.ruleset.defaultOptions, name)];
  const { description = '' } = schema;
  const differs = !isSame(inEffect(value), inEffect(usual));
  return (
    <li className="spread">
      <div className="particulars">
        <div className="badges">
          <strong>{title}</strong>
          {differs && <span className="badge warn">This world’s own</span>}
        </div>
        <div>
          <Setting schema={schema} value={value} />
        </div>
        <p className="hint">
          {plain(usual === undefined ? description : description.replace(/\. By default.*/, ''))}
        </p>
        {differs && (
          <div className="hint">
            By default: <Setting schema={schema} value={usual} />.{' '}
            <Since touches={(amendment) => listAt(amendment, 'changedOptions').includes(name)} />
          </div>
        )}
      </div>
      {isJudge(table) && (
        <div className="actions">
          {differs && (
            <button className="small" aria-label={`Put back ${title}`} onClick={() => ask('restore')}>
              Put back
            </button>
          )}
          <button className="small" aria-label={`Change ${title}`} onClick={() => ask('change')}>
            Change
          </button>
        </div>
      )}
      {asked === 'change' && <ChangeDialog name={name} schema={schema} onClose={close} />}
      {asked === 'restore' && (
        <RestoreDialog title={`“${title}”`} amendment={{ options: { [name]: null } }} onClose={close} />
      )}
    </li>
  );
}

export function Options() {
  const { ruleset } = useTable();
  return (
    <Card title="Options">
      <ul className="rows">
        {fieldsOf(optionsSchema(ruleset)).map(([name, schema]) => (
          <OptionRow key={name} name={name} schema={schema} />
        ))}
      </ul>
    </Card>
  );
}
