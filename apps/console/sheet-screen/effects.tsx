import { holds, type Json, type Schema } from '@leyline/client';
import { useMemo, useState } from 'react';
import { Asking } from '../forms/asking.js';
import { Dialog } from '../parts/dialog.js';
import { Card } from '../parts/page.js';
import { at, isBlank, isRecord, listAt, numberAt } from '../schema/json.js';
import { fieldOf, fieldsOf, itemsOf, withoutNull } from '../schema/shapes.js';
import { headOf, partsOf } from '../sheets/parts.js';
import { Inline, Value } from '../sheets/value.js';
import { momentInWords, spanInWords } from '../world/calendar.js';
import { isJudge, useLive, useTable, type Table } from '../world/table.js';
import type { Offer } from './offers.js';
import type { Subject } from './subject.js';

interface Effect {
  readonly list: string;
  readonly source: readonly string[];
  readonly schema: Schema;
  readonly item: Json;
}

/** A condition that a spell has laid is in two lists, and the later says nothing more. */
function effectsOn({ collection, view }: Subject): Effect[] {
  const all = collection.effects.flatMap(({ list, source }) => {
    const schema = itemsOf(withoutNull(fieldOf(collection.schema, list)));
    return listAt(view, list)
      .filter(isRecord)
      .map((item) => ({ list, source, schema, item }));
  });
  const repeats = (later: Effect, { list, item }: Effect) =>
    list !== later.list && Object.entries(later.item).every(([key, value]) => at(item, key) === value);
  return all.filter((effect, index) => !all.slice(0, index).some((earlier) => repeats(effect, earlier)));
}

interface Ending {
  readonly offer: Offer;
  readonly given: Json;
}

function endingOf(
  { list, item }: Effect,
  offers: readonly Offer[],
  table: Table,
  id: string,
): Ending | undefined {
  return offers.flatMap((offer) => {
    const { ends } = offer.command;
    if (ends?.list !== list || !holds(ends.when ?? {}, item)) return [];
    const filled = Object.entries(ends.fills).map(([field, key]) => [field, at(item, key)] as const);
    const isAllowed = isJudge(table) || (ends.byPlayer !== undefined && holds(ends.byPlayer, item));
    if (!isAllowed || filled.some(([, value]) => isBlank(value))) return [];
    return { offer, given: { ...Object.fromEntries(filled), [offer.field]: id } };
  })[0];
}

function End({ until }: { until?: number }) {
  const { calendar } = useTable().settings;
  const now = useLive(({ clock }) => clock.time);
  if (until === undefined) return <p className="muted">No set end</p>;
  return (
    <p>
      Ends {momentInWords(until, calendar)}
      {until > now && <span className="muted">, in {spanInWords(until - now, calendar)}</span>}
    </p>
  );
}

function Told({ effect: { schema, source, item }, brief }: { effect: Effect; brief?: boolean }) {
  const parts = partsOf(schema, item).filter(({ name, value }) => name !== 'until' && !isBlank(value));
  const head = headOf(parts);
  const others = parts.filter((part) => part !== head);
  const rest = others.filter(({ name }) => !source.includes(name));
  return (
    <div className="effect">
      <div className="titled">
        <strong>{head && <Value {...head} />}</strong>
        <Inline parts={source.flatMap((field) => others.filter(({ name }) => name === field))} />
      </div>
      <End until={numberAt(item, 'until')} />
      {!brief && rest.length > 0 && (
        <details>
          <summary>Particulars</summary>
          <Inline parts={rest} />
        </details>
      )}
    </div>
  );
}

/** Asks for whatever else the command needs, such as a reason. */
function EndForm({ offer: { command }, given, onEnded }: Ending & { onEnded: () => void }) {
  const { world } = useTable();
  const schema = useMemo(() => {
    const whole = withoutNull(command.schema);
    const required = (whole.required ?? []).filter((key) => !(key in given));
    return {
      required,
      properties: Object.fromEntries(fieldsOf(whole).filter(([key]) => required.includes(key))),
    };
  }, [command, given]);
  const end = (body: Json, idempotencyKey: string) =>
    world.send(command.name, { ...body, ...given }, { idempotencyKey }).then(onEnded);
  return <Asking schema={schema} submit="End it" subject={[world.id, command.name, given]} act={end} />;
}

/** What lasts on it, each with its source and its end. */
export function Effects({ subject, offers }: { subject: Subject; offers: readonly Offer[] }) {
  const table = useTable();
  const [asked, ask] = useState<string>();
  const effects = effectsOn(subject).map((effect) => {
    const ending = endingOf(effect, offers, table, subject.view.id);
    return { effect, ending, key: ending && JSON.stringify([effect.list, ending.given]) };
  });
  const chosen = effects.find(({ key }) => key !== undefined && key === asked);
  // One that ends by itself takes its dialog with it, which must not open again for a later namesake.
  if (asked !== undefined && !chosen) ask(undefined);
  if (effects.length === 0) return null;
  return (
    <Card title="Active effects">
      <ul className="rows effects">
        {effects.map(({ effect, key }, index) => (
          <li key={key ?? index}>
            <div id={`effect-${index}`}>
              <Told effect={effect} />
            </div>
            {key !== undefined && (
              <button className="small" aria-describedby={`effect-${index}`} onClick={() => ask(key)}>
                End
              </button>
            )}
          </li>
        ))}
      </ul>
      {chosen?.ending && (
        <Dialog title="End this effect" onClose={() => ask(undefined)}>
          <Told effect={chosen.effect} brief />
          <EndForm {...chosen.ending} onEnded={() => ask(undefined)} />
        </Dialog>
      )}
    </Card>
  );
}
