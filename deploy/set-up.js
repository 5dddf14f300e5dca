// Installs and builds whatever is out of date. It runs before any package is there: built-ins only.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE_FOLDERS = ['apps', 'libs', 'test'];
const BUILD_SETTINGS = ['package-lock.json', 'tsconfig.json', 'nest-cli.json'];
const BUILD_RECORD = join('dist', 'set-up.json');
const CLIENT_TYPES = join('dist', 'client', 'rulesets.d.ts');
const CONSOLE = join('apps', 'console');
const CONSOLE_RECORD = join('dist', 'set-up-console.json');
const LONGEST_WAIT_MS = 20 * 60 * 1000;

function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (cause) {
    throw new Error(`Cannot read ${path}: ${cause.message}`, { cause });
  }
}

/** For the files that a tool writes, where one that is missing or cut short only means more work. */
function readRecord(path) {
  try {
    return readJson(path);
  } catch {
    return {};
  }
}

function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
  );
}

function npm(...args) {
  // Its output goes to standard error, which leaves standard output to the program being started.
  // npm hands its flags down to its scripts, and those of `install --global` or `pack --dry-run` are not for this.
  const env = {
    ...process.env,
    npm_config_global: 'false',
    npm_config_location: 'user',
    npm_config_dry_run: 'false',
  };
  const options = { env, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' };
  const { status, error } = spawnSync('npm', args, options);
  if (status !== 0) throw new Error(`"npm ${args.join(' ')}" failed${error ? `: ${error.message}` : '.'}`);
}

function requireSupportedNode() {
  const { node: supported } = readJson('package.json').engines;
  const { node: running } = process.versions;
  const satisfies = (range) => {
    const [, operator, oldest, major] = /(\^|>=)((\d+)\.\d+\.\d+)/.exec(range);
    const newEnough = running.localeCompare(oldest, 'en', { numeric: true }) >= 0;
    return newEnough && (operator === '>=' || running.startsWith(`${major}.`));
  };
  if (!supported.split('||').some(satisfies)) {
    throw new Error(`Leyline needs Node.js ${supported}, and this is ${running}. See https://nodejs.org.`);
  }
}

/** The lock is a loopback UDP port derived from the folder: unlike a file, it ends with a killed holder. */
async function lockCheckout() {
  const port = 10000 + (createHash('sha256').update(process.cwd()).digest().readUInt32BE(0) % 10000);
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let attempt = 0; Date.now() < deadline; attempt++) {
    const lock = createSocket('udp4').unref();
    try {
      return await once(lock.bind(port, '127.0.0.1'), 'listening');
    } catch (error) {
      lock.close();
      if (error.code !== 'EADDRINUSE') throw error;
    }
    if (attempt === 0) console.error('Waiting for another set-up of this folder to finish…');
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
  throw new Error(`Gave up waiting for the set-up, or other program, that holds UDP port ${port}.`);
}

function isInstalled() {
  const { packages: wanted } = readJson('package-lock.json');
  // npm writes this copy of the lockfile once the packages are in place.
  const { packages: present = {} } = readRecord(join('node_modules', '.package-lock.json'));
  const matches = ([path, { version, integrity, optional }]) =>
    path in present
      ? present[path].version === version && present[path].integrity === integrity && existsSync(path)
      : optional;
  const dependencies = Object.entries(wanted).filter(([path]) => path !== '');
  return dependencies.every(matches) && Object.keys(present).every((path) => wanted[path]);
}

function sourcesUnder(folders) {
  return folders.flatMap(filesUnder).filter((path) => !/\.(spec|fixture)\.ts$/.test(path));
}

function sourcesDigest() {
  const sources = sourcesUnder(SOURCE_FOLDERS).filter(
    (path) => /\.(ts|json)$/.test(path) && !path.startsWith(CONSOLE),
  );
  return digest([...BUILD_SETTINGS, ...sources], (path) => readFileSync(path));
}

function outputs() {
  return SOURCE_FOLDERS.flatMap((folder) => filesUnder(join('dist', folder)));
}

function outputsDigest() {
  return digest(outputs(), (path) => String(statSync(path).mtimeMs));
}

function digest(paths, stateOf) {
  const hash = createHash('sha256');
  for (const path of paths.sort()) hash.update(`\0${path}\0`).update(stateOf(path));
  return hash.digest('hex');
}

function isBuilt() {
  const record = readRecord(BUILD_RECORD);
  return record.sources === sourcesDigest() && record.outputs === outputsDigest() && existsSync(CLIENT_TYPES);
}

function build() {
  rmSync(BUILD_RECORD, { force: true });
  for (const output of outputs()) {
    const original = relative('dist', output).replace(/\.js(\.map)?$/, '.ts');
    if (!existsSync(original)) rmSync(output);
  }
  // Taken first, so that an edit made during the build is not recorded as built.
  const sources = sourcesDigest();
  npm('run', '--silent', 'build:server');
  writeFileSync(BUILD_RECORD, JSON.stringify({ sources, outputs: outputsDigest() }));
}

function consoleRecord() {
  const sources = [...BUILD_SETTINGS, ...sourcesUnder([CONSOLE, join('libs', 'client')])];
  return {
    sources: digest(sources, (path) => readFileSync(path)),
    outputs: digest(filesUnder(join('dist', 'console')), (path) => String(statSync(path).mtimeMs)),
  };
}

/** Apart from the server's build, so that a change to either does not wait for the other. */
function buildConsoleIfStale() {
  const { sources, outputs } = consoleRecord();
  const built = readRecord(CONSOLE_RECORD);
  if (built.sources === sources && built.outputs === outputs) return;
  console.error('Building the console…');
  // Vite would otherwise bundle React's development build for whoever has set NODE_ENV.
  process.env.NODE_ENV = 'production';
  npm('run', '--silent', 'build:console');
  writeFileSync(CONSOLE_RECORD, JSON.stringify({ ...consoleRecord(), sources }));
}

/**
 * npm runs `prepare` to pack, link or install this package, which takes a build. It also runs it once it has
 * installed this folder's own dependencies, perhaps for a set-up that holds the lock and will build next.
 */
function followsOwnInstall() {
  const { npm_lifecycle_event: script, npm_command: command, npm_config_global: global } = process.env;
  const isOwn =
    global !== 'true' && realpathSync(process.env.npm_config_local_prefix ?? '.') === process.cwd();
  return script === 'prepare' && ['ci', 'install'].includes(command) && isOwn;
}

async function setUp() {
  process.chdir(fileURLToPath(new URL('..', import.meta.url)));
  // npm also runs `prepare` to link an installed copy, which is built and has no sources.
  if (followsOwnInstall() || !existsSync('package-lock.json')) return;
  requireSupportedNode();
  await lockCheckout();
  if (!isInstalled()) {
    console.error('Installing dependencies…');
    npm('ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error');
  }
  if (!isBuilt()) {
    console.error('Building…');
    build();
  }
  buildConsoleIfStale();
}

setUp().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
