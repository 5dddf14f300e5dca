import type { CollectionDescription } from '@leyline/client';
import { ERASE_CHARACTER, Erasure } from '../erasure/erasure.js';
import { Card, Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { inWords } from '../schema/words.js';
import { Badges } from '../sheets/badges.js';
import { Course } from '../sheets/course.js';
import { ForecastLink } from '../sheets/forecast-link.js';
import { hueOf, readGauge, titleOfGauge } from '../sheets/gauges.js';
import { Meter } from '../sheets/meter.js';
import { partsOf } from '../sheets/parts.js';
import { isResidedIn, Residents, useResidents } from '../sheets/residents.js';
import { isShown, Sheet } from '../sheets/sheet.js';
import { nameOf, readsInFull, useTable } from '../world/table.js';
import { useView } from '../world/use-view.js';
import { Acts } from './acts.js';
import { Effects } from './effects.js';
import { Labels } from './labels.js';
import { offersOn } from './offers.js';
import type { Subject } from './subject.js';
import { useEditing, type SheetEditing } from './use-editing.js';

type Edited = Subject & { readonly editing: SheetEditing };

/** Those that are fields of the view itself, and so are not on the sheet a second time. */
function ownGauges({ collection, view }: Subject): string[] {
  return collection.gauges.filter((name) => typeof view[name] === 'number');
}

function Gauges({ collection, view, editing }: Edited) {
  const own = ownGauges({ collection, view });
  return (
    <dl className="gauges">
      {collection.gauges.map((name, index) => {
        const reading = readGauge(collection, view, name);
        if (!reading) return null;
        const [button, form] = own.includes(name) ? [editing.button(name), editing.form(name)] : [];
        return (
          <div key={name} className={form ? 'card wide' : 'card'}>
            <dt>{titleOfGauge(collection, name)}</dt>
            <dd>
              <Meter reading={reading} hue={hueOf(index)} />
              {reading.note && <span className="muted">{reading.note}</span>}
              {button}
              {form}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function Fields({ collection, view, editing, isOpen }: Edited & { isOpen: boolean }) {
  const { schema, leads, effects } = collection;
  const elsewhere = [
    'labels',
    'erased',
    ...effects.map(({ list }) => list),
    ...(isOpen ? ownGauges({ collection, view }) : []),
  ];
  const omit = editing.names.includes('name') ? elsewhere : ['name', ...elsewhere];
  const shown = partsOf(schema, view)
    .filter(isShown)
    .map(({ name }) => name);
  const unset = editing.names.filter((name) => !shown.includes(name) && !omit.includes(name));
  return (
    <Card title="Sheet">
      <Sheet schema={schema} value={view} omit={omit} leads={leads} editing={editing} />
      {unset.length > 0 && (
        <div className="unset">
          <h3>Not set</h3>
          <ul className="actions">
            {unset.map((name) => (
              <li key={name}>
                {editing.namedButton(name)}
                {editing.form(name)}
              </li>
            ))}
          </ul>
        </div>
      )}
      {!isOpen && <p className="hint">The rest is for this character’s player, and the Judge.</p>}
    </Card>
  );
}

function Dwellers({ place }: { place: string }) {
  const residents = useResidents().get(place) ?? [];
  return (
    <Card title="Residents">
      {residents.length > 0 ? (
        <Residents ids={residents} most={200} />
      ) : (
        <Empty>No one that you know of resides here.</Empty>
      )}
    </Card>
  );
}

function SheetPage(subject: Subject) {
  const table = useTable();
  const { collection, view } = subject;
  const { kind, gauges } = collection;
  const isOpen = readsInFull(table, kind, view.id);
  const hasGauges = isOpen && gauges.length > 0;
  const isErased = view.erased === true;
  const all = isErased ? [] : offersOn(table, subject);
  const offers = all.filter(({ command }) => command.name !== ERASE_CHARACTER);
  const editing = useEditing(subject, offers);
  return (
    <Page
      title={nameOf(view)}
      lead={<Badges collection={collection} view={view} lead />}
      actions={isOpen && <ForecastLink collection={collection} id={view.id} />}
    >
      {isErased && (
        <p className="notice" role="status">
          This character was erased. Its names, its labels and the text about it are gone for good.
        </p>
      )}
      {hasGauges && <Gauges {...subject} editing={editing} />}
      <Acts offers={offers} id={view.id} />
      <Effects subject={subject} offers={offers} />
      <div className="columns even">
        <Fields {...subject} editing={editing} isOpen={isOpen} />
        <div className="stack">
          {isResidedIn(table, kind) && <Dwellers place={view.id} />}
          <Labels {...subject} editing={editing} />
          {hasGauges && <Course collection={collection} view={view} />}
          {all.length > offers.length && <Erasure view={view} />}
        </div>
      </div>
    </Page>
  );
}

export function SheetScreen({ collection, id }: { collection: CollectionDescription; id: string }) {
  const { view, error } = useView(collection.kind, id);
  if (view) return <SheetPage key={id} collection={collection} view={view} />;
  return (
    <Page title={inWords(collection.kind)}>
      {error ? <Failure error={error} /> : <Loading what="Reading the sheet" />}
    </Page>
  );
}
