import { execFile, spawnSync, type ExecFileOptions } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { entrustToWarden } from './leftovers.js';

const OLDEST_JAVA = 17;

export const HOW_TO_INSTALL = {
  PostgreSQL: 'apt-get install postgresql, or brew install postgresql@17',
  PgBouncer: 'apt-get install pgbouncer, or brew install pgbouncer',
  Java: `${OLDEST_JAVA} or later: apt-get install default-jdk-headless, or brew install openjdk`,
  Maven: 'apt-get install maven, or brew install maven',
  kcat: 'apt-get install kcat, or brew install kcat',
  Chromium: 'apt-get install chromium-headless-shell, or set CHROMIUM to the program',
};

export type Program = keyof typeof HOW_TO_INSTALL;

export function notInstalled(program: Program): never {
  throw new Error(`Install ${program} (${HOW_TO_INSTALL[program]}).`);
}

/** The folder of PostgreSQL's server programs. A client-only install has `pg_config` and no server. */
export function findPostgres(): string | undefined {
  return [
    ...onPath('postgres').map((program) => dirname(realpathSync(program))),
    ...onPath('pg_config').map((program) => answerOf(program, '--bindir').trim()),
    ...newestFirst('/usr/lib/postgresql', /^\d/),
    ...newestFirst('/usr', /^pgsql-/),
    ...newestFirst('/opt/homebrew/opt', /^postgresql/),
    ...newestFirst('/usr/local/opt', /^postgresql/),
  ].find((folder) => ['initdb', 'postgres'].every((name) => existsSync(join(folder, name))));
}

/** Debian puts it where only root's PATH leads. */
export function findPgBouncer(): string | undefined {
  return [...onPath('pgbouncer'), '/usr/sbin/pgbouncer'].find((program) => existsSync(program));
}

export function findJava(): string | undefined {
  const home = process.env.JAVA_HOME;
  return [...(home ? [join(home, 'bin/java')] : []), ...onPath('java')].find(
    (java) => Number(/version "(\d+)/.exec(answerOf(java, '-version'))?.[1]) >= OLDEST_JAVA,
  );
}

export function findMaven(): string | undefined {
  return onPath('mvn')[0];
}

export function findKcat(): string | undefined {
  return onPath('kcat')[0];
}

export function findChromium(): string | undefined {
  // The first has no browser around its pages, and the specs cost a third less in it.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM ?? names.flatMap(onPath)[0];
}

/** Runs a program to its end. A failure quotes all that it printed. */
export function runProgram(command: string, args: string[], options: ExecFileOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(command, args, { ...options, encoding: 'utf8' }, (failure, stdout) => {
      if (failure) reject(new Error(`${failure.message}\n${stdout}`));
      else resolve(stdout);
    });
    if (child.pid) child.once('exit', entrustToWarden({ pid: child.pid, signal: 'SIGTERM' }));
  });
}

/** This process's environment, less the variables whose names match. */
export function environmentWithout(names: RegExp): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !names.test(name)));
}

function onPath(name: string): string[] {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name)).filter((program) => existsSync(program));
}

function newestFirst(parent: string, versions: RegExp): string[] {
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => versions.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}

function answerOf(program: string, question: string): string {
  const { status, stdout, stderr } = spawnSync(program, [question], { encoding: 'utf8' });
  return status === 0 ? stdout + stderr : '';
}
