import type { Json, RulesetDescription, RulesetSummary, Schema } from '@leyline/client';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { bodyOf } from '../forms/draft.js';
import { Form } from '../forms/form.js';
import { useWrite } from '../forms/use-write.js';
import { Page } from '../parts/page.js';
import { Failure } from '../parts/states.js';
import { textAt } from '../schema/json.js';
import { optionsSchema } from '../schema/options-schema.js';
import { useSession } from '../session/session.js';
import { CALENDAR_NAMES } from '../settings/calendar-names.js';
import { Lobby } from './lobby.js';

const days = (usually: number): Schema => ({
  type: 'integer',
  minimum: 1,
  description: `By default, ${usually}`,
});

function schemaFor(
  rulesets: readonly RulesetSummary[],
  chosen: RulesetDescription | undefined,
  inFull: boolean,
): Schema {
  const more: Schema['properties'] = {
    id: {
      type: 'string',
      title: 'Address',
      description: 'Small letters, digits and hyphens. By default, made from the name',
    },
    seed: { type: 'string', description: 'The secret behind every die; random by default' },
    calendar: {
      type: 'object',
      properties: {
        daysPerWeek: days(7),
        daysPerMonth: days(30),
        daysPerSeason: days(90),
        daysPerYear: days(360),
        ...CALENDAR_NAMES,
      },
    },
    ...(chosen && { options: optionsSchema(chosen) }),
  };
  return {
    properties: {
      name: { type: 'string' },
      ruleset: { enum: rulesets.map(({ id }) => id), description: chosen?.name },
      pacing: {
        enum: ['instant', 'clocked'],
        description:
          'Instant: an act resolves at once, as at a table. Clocked: it keeps its characters busy until the clock gets there.',
      },
      ...(inFull && more),
    },
    required: ['name', 'ruleset'],
  };
}

export function NewWorld() {
  const { leyline } = useSession();
  const [, navigate] = useLocation();
  const [draft, setDraft] = useState<Json>({ pacing: 'instant' });
  const [inFull, setInFull] = useState(false);
  const ruleset = textAt(draft, 'ruleset') ?? '';
  const rulesets = useQuery({ queryKey: ['rulesets'], queryFn: () => leyline.rulesets() });
  const chosen = useQuery({
    queryKey: ['ruleset', ruleset],
    queryFn: ruleset ? () => leyline.ruleset(ruleset) : skipToken,
  });
  const schema = schemaFor(rulesets.data ?? [], chosen.data, inFull);
  const create = useWrite(['world'], (body: Json, idempotencyKey) =>
    leyline.createWorld({ ...body, ruleset }, { idempotencyKey }),
  );
  return (
    <Lobby>
      <Page
        title="Create a world"
        lead="Its name, its options and its calendar’s names can change later. The rest stays for life."
      >
        <Failure error={rulesets.error ?? chosen.error} />
        <div className="card">
          <Form
            schema={schema}
            draft={draft}
            onChange={(next) => setDraft(next.ruleset === ruleset ? next : { ...next, options: undefined })}
            onSubmit={() => create.start(bodyOf(schema, draft), ({ id }) => navigate(`/worlds/${id}`))}
            submit="Create the world"
            write={create}
            error={create.error}
          >
            <label className="check">
              <input type="checkbox" checked={inFull} onChange={({ target }) => setInFull(target.checked)} />
              Seed, calendar and options
            </label>
          </Form>
        </div>
      </Page>
    </Lobby>
  );
}
