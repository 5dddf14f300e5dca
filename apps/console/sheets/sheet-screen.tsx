import type { AnyView, CollectionDescription } from '@leyline/client';
import { Link, useLocation } from 'wouter';
import { ForecastLink } from './forecast-link.js';
import { Card, Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { fieldsOf, REFERS_TO } from '../schema/shapes.js';
import { inWords } from '../schema/words.js';
import { mainAct } from '../world/main-act.js';
import { commandsAt, nameOf, readsInFull, useTable } from '../world/table.js';
import { useView } from '../world/use-view.js';
import { Badges } from './badges.js';
import { Course } from './course.js';
import { hueOf, readGauge } from './gauges.js';
import { Meter } from './meter.js';
import { Residents, useResidents } from './residents.js';
import { Sheet } from './sheet.js';

interface Subject {
  readonly collection: CollectionDescription;
  readonly view: AnyView;
}

/** The commands that can name it, each leading to its form with that field filled in. */
function Acts({ collection: { kind }, view: { id } }: Subject) {
  const table = useTable();
  const [, navigate] = useLocation();
  const acts = commandsAt(table).flatMap(({ name, schema }) => {
    const [field] = fieldsOf(schema).find(([, each]) => each[REFERS_TO] === kind) ?? [];
    return field === undefined ? [] : { name, href: `/commands/${name}/${field}/${id}` };
  });
  const main = mainAct(table);
  const first = main && acts.find(({ href }) => href.startsWith(`${main.href}/`));
  if (acts.length === 0) return null;
  return (
    <>
      <form
        className="pair"
        action={(form) => navigate(acts.find(({ name }) => name === form.get('act'))?.href ?? '/commands')}
      >
        <select name="act" aria-label="A command">
          {acts
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map(({ name }) => (
              <option key={name} value={name}>
                {inWords(name)}
              </option>
            ))}
        </select>
        <button>Open</button>
      </form>
      {first && (
        <Link href={first.href} className="button primary">
          {main.label}
        </Link>
      )}
    </>
  );
}

function Gauges({ collection, view }: Subject) {
  return (
    <dl className="gauges">
      {collection.gauges.map((name, index) => {
        const reading = readGauge(collection, view, name);
        if (!reading) return null;
        return (
          <div key={name} className="card">
            <dt>{inWords(name)}</dt>
            <dd>
              <Meter reading={reading} hue={hueOf(index)} />
              {reading.note && <span className="muted">{reading.note}</span>}
            </dd>
          </div>
        );
      })}
    </dl>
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

export function SheetScreen({ collection, id }: { collection: CollectionDescription; id: string }) {
  const table = useTable();
  const { kind, schema, gauges } = collection;
  const { view, error } = useView(kind, id);
  if (!view) {
    return (
      <Page title={inWords(kind)}>
        {error ? <Failure error={error} /> : <Loading what="Reading the sheet" />}
      </Page>
    );
  }

  const isOpen = readsInFull(table, kind, id);
  const hasGauges = isOpen && gauges.length > 0;
  return (
    <Page
      key={id}
      title={nameOf(view)}
      lead={<Badges collection={collection} view={view} lead />}
      actions={
        isOpen && (
          <>
            <ForecastLink collection={collection} id={id} />
            <Acts collection={collection} view={view} />
          </>
        )
      }
    >
      {hasGauges && <Gauges collection={collection} view={view} />}
      <div className="columns even">
        <Card title="Sheet">
          <Sheet
            schema={schema}
            value={view}
            omit={['id', 'name', ...gauges.filter((name) => typeof view[name] === 'number')]}
          />
          {!isOpen && <p className="hint">The rest is for this character’s player, and the Judge.</p>}
        </Card>
        <div className="stack">
          {kind === 'place' && <Dwellers place={id} />}
          {hasGauges && <Course collection={collection} view={view} />}
        </div>
      </div>
    </Page>
  );
}
