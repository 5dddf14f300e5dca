import { chown, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { claimPort, LOOPBACK } from './ports.js';
import { environmentWithout, findPostgres, notInstalled, runProgram } from './programs.js';
import { Service, type Launch } from './service.js';
import { tempFolder } from './temp-folder.js';
import { Template, type Owner } from './template.js';

export const SUPERUSER = 'leyline';

export interface PostgresOptions {
  /** Settings of postgresql.conf, over the launcher's own. */
  settings?: Record<string, string>;
}

export class Postgres extends Service {
  /** The `postgres` database, as a superuser who needs no password. */
  readonly url: string;
  private databases = 0;

  constructor(
    launch: Launch,
    readonly port: number,
    private readonly programs: string,
  ) {
    super(launch);
    this.url = urlOf(port);
  }

  /** The path of a program of the server's own version, such as `pg_dump`. */
  bin(name: string): string {
    return join(this.programs, name);
  }

  /** Resolves to the URL of a new, empty database. `options` are those of CREATE DATABASE. */
  async createDatabase(options = ''): Promise<string> {
    const name = `leyline_${++this.databases}`;
    await execute(this.url, `CREATE DATABASE ${name} ${options}`);
    return urlOf(this.port, name);
  }
}

/** Starts a throwaway PostgreSQL from the installed programs. */
export function startPostgres({ settings }: PostgresOptions = {}): Promise<Postgres> {
  return start(initialise, settings);
}

const emptyCluster = new Template(initialise);

/**
 * For a spec that neither crashes its server nor tells one cluster from another: this one syncs nothing, and has the
 * system identifier of every other that is started so.
 */
export function startQuickPostgres({ settings }: PostgresOptions = {}): Promise<Postgres> {
  return start((folder, owner) => emptyCluster.fill(folder, owner), { fsync: 'off', ...settings });
}

function optionsIn(folder: string, owner: Owner | undefined): Launch['options'] {
  return { ...owner, cwd: folder, env: { ...environmentWithout(/^PG/), LC_ALL: 'C' } };
}

function installedPrograms(): string {
  return findPostgres() ?? notInstalled('PostgreSQL');
}

async function initialise(folder: string, owner?: Owner): Promise<void> {
  const cluster = ['--pgdata=.', `--username=${SUPERUSER}`, '--auth=trust', '--encoding=UTF8', '--no-sync'];
  await runProgram(join(installedPrograms(), 'initdb'), cluster, optionsIn(folder, owner));
}

async function start(fill: typeof initialise, settings: PostgresOptions['settings']): Promise<Postgres> {
  const programs = installedPrograms();
  const owner = await unprivilegedUser();
  const claim = await claimPort();
  const folder = tempFolder('postgres');
  const release = async (): Promise<void> => {
    await freeSharedMemory(folder.path);
    await folder.remove();
    claim.release();
  };

  try {
    if (owner) await chown(folder.path, owner.uid, owner.gid);
    await fill(folder.path, owner);
  } catch (failure) {
    await release();
    throw failure;
  }

  const configuration = {
    listen_addresses: LOOPBACK,
    port: String(claim.port),
    unix_socket_directories: '',
    fsync: 'on',
    max_connections: '200',
    // Kept in the data folder, it goes with it. The default would stay in /dev/shm after a crash.
    dynamic_shared_memory_type: 'mmap',
    ...settings,
  };
  const launch: Launch = {
    name: 'PostgreSQL',
    command: join(programs, 'postgres'),
    args: ['-D', folder.path, ...Object.entries(configuration).flatMap((pair) => ['-c', pair.join('=')])],
    options: optionsIn(folder.path, owner),
    probe: () => execute(urlOf(claim.port), 'SELECT 1'),
    // An immediate shutdown: it waits for no client, and checkpoints nothing that is about to be removed.
    stopSignal: 'SIGQUIT',
    release,
  };
  return new Postgres(launch, claim.port, programs).start();
}

export function urlOf(port: number, database = 'postgres'): string {
  return `postgres://${SUPERUSER}@${LOOPBACK}:${port}/${database}`;
}

export async function execute(url: string, sql: string): Promise<void> {
  const client = new pg.Client({ connectionString: url, ssl: false, connectionTimeoutMillis: 10_000 });
  // A lost connection also rejects the query; without a listener it would end this process.
  client.on('error', () => undefined);
  try {
    await client.connect();
    await client.query(sql);
  } finally {
    await client.end();
  }
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export async function unprivilegedUser(): Promise<Owner | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string): Promise<number> => Number(await runProgram('id', [flag, 'nobody']));
  return { uid: await id('-u'), gid: await id('-g') };
}

/** A killed server leaves a System V segment, whose id is on the seventh line of its lock file. */
async function freeSharedMemory(folder: string): Promise<void> {
  const lock = await readFile(join(folder, 'postmaster.pid'), 'utf8').catch(() => '');
  const segment = lock.split('\n')[6]?.trim().split(/\s+/)[1];
  if (segment) await runProgram('ipcrm', ['-m', segment]).catch(() => undefined);
}
