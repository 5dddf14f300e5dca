import type { CollectionDescription, CommandDescription, Json } from '@leyline/client';
import { Plus, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import { ActChooser, ActInBrief, ActRefusal, type Act } from '../commands/acts.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { partRefused } from '../forms/part-refused.js';
import { NO_WRITE } from '../forms/use-write.js';
import { Dialog } from '../parts/dialog.js';
import { WaysOut } from '../parts/ways-out.js';
import { titleOfCommand } from '../schema/titles.js';
import { fieldOf } from '../schema/shapes.js';
import { useTable } from '../world/table.js';
import {
  fieldAt,
  numbersDrawn,
  numbersOffered,
  reachSchema,
  subjectsOf,
  whomSchema,
  type Question,
  type Subject,
} from './question.js';

interface Questioning {
  readonly question: Question;
  readonly onChange: (question: Question) => void;
}

function Numbers({ collection, question, onChange }: Questioning & { collection: CollectionDescription }) {
  const drawn = numbersDrawn(collection, question);
  const toggle = (path: string) => {
    const next = drawn.includes(path) ? drawn.filter((each) => each !== path) : [...drawn, path];
    onChange({ ...question, numbers: { ...question.numbers, [collection.path]: next } });
  };
  return (
    <details>
      <summary>Numbers to draw for each {collection.kind}</summary>
      <div className="boxes">
        {numbersOffered(collection).map((path) => (
          <label key={path} className="check">
            <input type="checkbox" checked={drawn.includes(path)} onChange={() => toggle(path)} />
            {fieldAt(collection.schema, path).title}
          </label>
        ))}
      </div>
    </details>
  );
}

/** An act is most likely about the first of each kind that is being forecast. */
function naming(subjects: readonly Subject[], { startsFrom, schema }: CommandDescription): Json {
  const entries = subjects.toReversed().flatMap(({ collection, id }) => {
    const { field } = startsFrom.find(({ kind }) => kind === collection.kind) ?? {};
    return field === undefined ? [] : [[field, fieldOf(schema, field).type === 'array' ? [id] : id] as const];
  });
  return Object.fromEntries(entries);
}

export function QuestionForm({
  question,
  onChange,
  onSubmit,
  error,
}: Questioning & { onSubmit: () => void; error: unknown }) {
  const table = useTable();
  const schema = useMemo(() => whomSchema(table), [table]);
  const [edited, edit] = useState<number>();
  const { draft, acts } = question;
  const subjects = subjectsOf(table, question);
  const atFault = partRefused(error, 'commands');
  const refusalOf = (index: number) => (atFault?.index === index ? atFault.refusal : undefined);
  const put = (index: number, act: Act) => {
    onChange({ ...question, acts: acts.toSpliced(index, 1, act) });
    edit(undefined);
  };
  const putBefore = (index: number, act: Act) => {
    onChange({ ...question, acts: acts.toSpliced(index, 0, act) });
    edit(index);
  };
  const aside = (
    <>
      {[...new Set(subjects.map(({ collection }) => collection))].map((collection) => (
        <Numbers key={collection.path} collection={collection} question={question} onChange={onChange} />
      ))}
      <Fields
        schema={reachSchema(table)}
        draft={draft}
        onChange={(next) => onChange({ ...question, draft: next })}
      />
      <ol className="rows" aria-label="Acts to try first">
        {acts.map((act, index) => (
          <li key={index} className="change">
            <div>
              <strong>{titleOfCommand(table.ruleset, act.command)}</strong>
              <ActInBrief {...act} />
              <ActRefusal command={act.command} refusal={refusalOf(index)} />
              {atFault?.index === index && (
                <WaysOut from={error} putFirst={(first) => putBefore(index, first)} />
              )}
            </div>
            <button
              type="button"
              className="small"
              aria-label={`Edit act ${index + 1}`}
              onClick={() => edit(index)}
            >
              Edit
            </button>
            <button
              type="button"
              className="icon"
              aria-label={`Remove act ${index + 1}`}
              onClick={() => onChange({ ...question, acts: acts.toSpliced(index, 1) })}
            >
              <X aria-hidden />
            </button>
          </li>
        ))}
      </ol>
      <button type="button" className="add" onClick={() => edit(acts.length)}>
        <Plus aria-hidden /> Try an act first
      </button>
    </>
  );
  return (
    <div className="card">
      <Form
        schema={schema}
        draft={draft}
        onChange={(next) => onChange({ ...question, draft: next })}
        onSubmit={onSubmit}
        submit="Forecast"
        write={NO_WRITE}
        error={atFault ? undefined : error}
        aside={aside}
      />
      {edited !== undefined && (
        <Dialog title="Try an act first" onClose={() => edit(undefined)}>
          <ActChooser
            act={acts[edited]}
            first={(command) => naming(subjects, command)}
            submit="Try it"
            onSubmit={(act) => put(edited, act)}
            refusal={refusalOf(edited)}
          />
        </Dialog>
      )}
    </div>
  );
}
