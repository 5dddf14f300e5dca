import { playDemo, type WorldView } from '@leyline/client';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Pencil, Plus, Sparkles, Trash2, Upload } from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { useWrite } from '../forms/use-write.js';
import { Card, Page } from '../parts/page.js';
import { Empty, Failure, Loading } from '../parts/states.js';
import { UNANNOUNCED } from '../parts/unannounced.js';
import { counted, inWords } from '../schema/words.js';
import { useSession } from '../session/session.js';
import { DeleteDialog, RenameDialog } from '../settings/world-dialogs.js';
import { dayInWords } from '../world/calendar.js';
import { ImportWorld } from './import-world.js';
import { Lobby } from './lobby.js';

function Beginnings() {
  const { leyline } = useSession();
  const [, navigate] = useLocation();
  const [progress, setProgress] = useState(0);
  const [isImporting, setImporting] = useState(false);
  const demo = useWrite(['demo'], (_: null, idempotencyKey) =>
    playDemo(leyline, { idempotencyKey, onProgress: (done, all) => setProgress(done / all) }),
  );
  return (
    <>
      <div className="beginnings">
        <button
          disabled={demo.isBusy}
          onClick={() => demo.start(null, ({ id }) => navigate(`/worlds/${id}`))}
        >
          <Sparkles aria-hidden />
          <strong>Load the demo campaign</strong>
          {demo.isPending ? (
            <progress aria-label="Playing the demo" value={progress} />
          ) : (
            'Three years of eldritch play to look around in.'
          )}
        </button>
        <Link href="/new" className="button">
          <Plus aria-hidden />
          <strong>Create a world</strong>
          Choose its magic, then add characters or import a roster.
        </Link>
        <button onClick={() => setImporting(true)}>
          <Upload aria-hidden />
          <strong>Import a world</strong>
          Carry on from an exported history.
        </button>
      </div>
      <Failure error={demo.error} />
      {isImporting && <ImportWorld onClose={() => setImporting(false)} />}
    </>
  );
}

function Tile({ view, onChanged }: { view: WorldView; onChanged: () => Promise<unknown> }) {
  const { leyline } = useSession();
  const { id, name, ruleset, time, calendar, position, rulesetMissing } = view;
  const [asked, ask] = useState<'rename' | 'delete'>();
  const close = () => ask(undefined);
  const subject = { world: leyline.world(id), name, onClose: close, onDone: () => onChanged().then(close) };
  return (
    <li>
      <div className="tile-head">
        <Link href={`/worlds/${id}`} dir="auto">
          {name}
        </Link>
        {!rulesetMissing && (
          <button className="icon" aria-label={`Rename ${name}`} title="Rename" onClick={() => ask('rename')}>
            <Pencil aria-hidden />
          </button>
        )}
        <button className="icon" aria-label={`Delete ${name}`} title="Delete" onClick={() => ask('delete')}>
          <Trash2 aria-hidden />
        </button>
      </div>
      <p>{rulesetMissing ? 'Unavailable: the server lacks its ruleset.' : dayInWords(time, calendar)}</p>
      <p className="hint">
        {id} · {inWords(ruleset)} · {counted(position, 'event')}
      </p>
      {asked === 'rename' && <RenameDialog {...subject} />}
      {asked === 'delete' && <DeleteDialog {...subject} />}
    </li>
  );
}

export function Worlds() {
  const { leyline } = useSession();
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['worlds'],
    queryFn: ({ pageParam, signal }) => leyline.worlds({ signal }).page(pageParam || undefined),
    ...UNANNOUNCED,
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
  });
  const worlds = data?.pages.flatMap(({ items }) => items);
  return (
    <Lobby>
      <Page title="Worlds" lead="Each has its own magic, its own clock and its whole history.">
        <Beginnings />
        <Card title="On this server">
          <Failure error={error} retry={refetch} />
          {!worlds && !error && <Loading what="Listing the worlds" />}
          {worlds?.length === 0 && <Empty>There is no world yet. Begin with one of the three above.</Empty>}
          <ul className="tiles-list">
            {worlds?.map((world) => (
              <Tile key={world.id} view={world} onChanged={refetch} />
            ))}
          </ul>
          {hasNextPage && <button onClick={() => void fetchNextPage()}>More worlds</button>}
        </Card>
      </Page>
    </Lobby>
  );
}
