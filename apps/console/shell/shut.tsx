import { isRefusal } from '@leyline/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Link } from 'wouter';
import { Brand } from '../parts/brand.js';
import { Failure, Loading } from '../parts/states.js';
import { useSession } from '../session/session.js';

/** With `name`, it was deleted while it was open here. */
export function Gone({ name, hasHeir }: { name?: string; hasHeir?: boolean }) {
  const title = name === undefined ? 'There is no such world' : `${name} has been deleted`;
  return (
    <main className="door">
      <title>{`${title} · Leyline`}</title>
      <div className="card" role="alert">
        <Brand />
        <h1>{title}</h1>
        <p>
          {name === undefined
            ? 'It has been deleted, or the address is wrong.'
            : 'It is gone for good, with all its history.'}
          {hasHeir && ' A new world has taken its address.'}
        </p>
        <Link href="~/">Go to the worlds</Link>
      </div>
    </main>
  );
}

interface ShutProps {
  readonly id: string;
  /** Known if the world was open. */
  readonly name?: string;
  readonly error: unknown;
}

/** Why a world cannot be shown, or no longer. */
export function Shut({ id, name, error }: ShutProps) {
  const { leyline, onRefused } = useSession();
  useEffect(() => {
    if (!isRefusal(error, 'unauthenticated')) return;
    onRefused(name === undefined ? error.detail : `${name} is closed to you now. ${error.detail}`);
  }, [error, name, onRefused]);
  // What was not found may be only the token that a Judge looks through.
  const world = useQuery({
    queryKey: ['exists', id],
    queryFn: ({ signal }) => leyline.world(id).describe({ signal }),
    enabled: isRefusal(error, 'not-found'),
    gcTime: 0,
  });
  if (world.isLoading) return <Loading page what="Looking for the world" />;
  if (isRefusal(world.error, 'not-found')) return <Gone name={name} />;
  return (
    <Failure page error={error} retry={() => location.reload()}>
      <Link href="~/">Go back</Link>
    </Failure>
  );
}
