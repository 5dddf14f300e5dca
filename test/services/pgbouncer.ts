import { chown, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { claimPort, LOOPBACK } from './ports.js';
import { execute, SUPERUSER, unprivilegedUser, urlOf, type Postgres } from './postgres.js';
import { findPgBouncer, notInstalled } from './programs.js';
import { Service, type Launch } from './service.js';
import { tempFolder } from './temp-folder.js';

export class PgBouncer extends Service {
  constructor(
    launch: Launch,
    private readonly port: number,
  ) {
    super(launch);
  }

  /** The same database, through this pooler. */
  before(url: string): string {
    return urlOf(this.port, new URL(url).pathname.slice(1));
  }
}

/** Starts a throwaway PgBouncer for all of a server's databases. What `settings` leaves out has PgBouncer's default. */
export async function startPgBouncer(
  postgres: Postgres,
  settings: Record<string, string> = {},
): Promise<PgBouncer> {
  const command = findPgBouncer() ?? notInstalled('PgBouncer');
  const owner = await unprivilegedUser();
  const claim = await claimPort();
  const folder = tempFolder('pgbouncer');
  const own = { listen_addr: LOOPBACK, listen_port: claim.port, unix_socket_dir: '', auth_type: 'any' };
  const configuration = [
    '[databases]',
    `* = host=${LOOPBACK} port=${postgres.port} user=${SUPERUSER}`,
    '[pgbouncer]',
    ...Object.entries({ ...own, ...settings }).map((pair) => pair.join(' = ')),
  ];
  await writeFile(join(folder.path, 'pgbouncer.ini'), configuration.join('\n'));
  if (owner) await chown(folder.path, owner.uid, owner.gid);

  const launch: Launch = {
    name: 'PgBouncer',
    command,
    args: ['pgbouncer.ini'],
    options: { ...owner, cwd: folder.path },
    probe: () => execute(urlOf(claim.port), 'SELECT 1'),
    // From 1.23 on, SIGTERM waits for its clients.
    stopSignal: 'SIGKILL',
    async release() {
      await folder.remove();
      claim.release();
    },
  };
  return new PgBouncer(launch, claim.port).start();
}
