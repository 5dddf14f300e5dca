import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { entrustToWarden } from '../services/leftovers.js';
import { claimPort, requireFree } from '../services/ports.js';
import { environmentWithout } from '../services/programs.js';
import { inRepository } from '../services/repository.js';
import { Service, type Launch } from '../services/service.js';

const BUILT = [process.execPath, inRepository('dist/apps/cli/main.js')];

/** What a user's shell would have: nothing of Jest's, npm's or another Leyline's. */
export const SHELL = environmentWithout(
  /^(DATABASE_URL|HOST|PORT|NODE_ENV|NODE_OPTIONS|TERM)$|^(KAFKA_|LEYLINE_|npm_)/,
);

export interface Ended {
  readonly code: number | null;
  readonly out: string;
  readonly err: string;
}

export interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly printed: { out: string; err: string };
  readonly ended: Promise<Ended>;
}

/** The CLI as a process, in one folder and with one set of variables. */
export class Cli {
  constructor(
    readonly folder: string,
    private readonly env: Record<string, string>,
    private readonly program = BUILT,
  ) {}

  with(env: Record<string, string>): Cli {
    return new Cli(this.folder, { ...this.env, ...env }, this.program);
  }

  /** As if its output went to a terminal. */
  atTerminal(): Cli {
    const pretence = 'data:text/javascript,process.stdout.isTTY=process.stderr.isTTY=true';
    return this.with({ NODE_OPTIONS: `--import=${pretence}` });
  }

  /** A string is split at its spaces; a list is taken as it is. */
  start(...parts: (string | string[])[]): Running {
    const args = parts.flatMap((part) => (typeof part === 'string' ? part.split(' ') : part));
    const [command, ...first] = this.program;
    const child = spawn(command, [...first, ...args], { cwd: this.folder, env: { ...SHELL, ...this.env } });
    child.once('exit', entrustToWarden({ pid: child.pid, signal: 'SIGTERM' }));
    const printed = { out: '', err: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (printed.out += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (printed.err += text));
    return { child, printed, ended: once(child, 'close').then(([code]) => ({ code, ...printed })) };
  }

  run(...parts: (string | string[])[]): Promise<Ended> {
    return this.pipe('', ...parts);
  }

  pipe(input: string, ...parts: (string | string[])[]): Promise<Ended> {
    const { child, ended } = this.start(...parts);
    child.stdin.on('error', () => undefined).end(input);
    return ended;
  }

  /** The output of a run that must succeed. */
  async text(...parts: (string | string[])[]): Promise<string> {
    const { code, out, err } = await this.run(...parts);
    if (code !== 0) throw new Error(`leyline ${parts.flat().join(' ')} exited with ${code}: ${err}${out}`);
    return out;
  }

  async json(...parts: (string | string[])[]): Promise<any> {
    return JSON.parse(await this.text('--json', ...parts));
  }

  async lines(...parts: (string | string[])[]): Promise<any[]> {
    return jsonLines(await this.text('--json', ...parts));
  }
}

export function jsonLines(text: string): any[] {
  return text.split('\n').flatMap((line) => (line === '' ? [] : [JSON.parse(line)]));
}

/** Runs a command that serves on a port which has been claimed for it. */
export function serveBy(
  [command, ...args]: string[],
  options: Launch['options'],
  { port, release }: Awaited<ReturnType<typeof claimPort>>,
): Promise<Service> {
  return new Service({
    name: 'leyline serve',
    command,
    args,
    options,
    prepare: () => requireFree(port),
    async probe() {
      const { status } = await fetch(`http://127.0.0.1:${port}/health/ready`, {
        headers: { connection: 'close' },
      });
      if (status !== 200) throw new Error(`/health/ready answered ${status}`);
    },
    stopSignal: 'SIGTERM',
    release: async () => release(),
  }).start();
}

/** Runs `leyline serve` in a folder. The CLI that comes with it is told nothing but the port. */
export async function serveIn(folder: string, program = BUILT, ...flags: string[]) {
  const claim = await claimPort();
  const PORT = String(claim.port);
  const server = await serveBy(
    [...program, 'serve', '--port', PORT, ...flags],
    { cwd: folder, env: SHELL },
    claim,
  );
  return { server, url: `http://127.0.0.1:${PORT}`, cli: new Cli(folder, { PORT }, program) };
}

const BALDUR = [
  ...'name=Baldur kind=ceremonialist level=7 alignment=lawful traditions=chthonic implements.chthonic=4'.split(
    ' ',
  ),
  'repertoire=animate dead, slumber',
];

/** The README's first campaign. It leaves Baldur neutral, with 1 stigma and 13 corruption. */
export async function playFirstCampaign(cli: Cli): Promise<string[]> {
  const told = [];
  for (const step of [
    ['send CreateCharacter', BALDUR],
    ['send create-place', ['{"name": "Barrow", "area": 2500}'], 'power.source=chaos power.rank=major'],
    ['send PerformCeremony character=baldur rolls.ceremony=2', ['spell=animate dead']],
    ['send ResideInSinkhole character=baldur place=barrow'],
    ['advance 1 year'],
  ]) {
    told.push(await cli.text(...step));
  }
  return told;
}
