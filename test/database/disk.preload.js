// Loaded into a process before its own code, this stands between it and the disk under TEST_DISK/files.
// It needs no privileges. disk.fixture.ts is the other half.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { constants } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { getEnvironmentData, isMainThread, setEnvironmentData, threadId } from 'node:worker_threads';

const real = { ...fs };
const [FILES, SYNCED, STATE] = ['files', 'synced', 'state.json'].map((name) =>
  join(process.env.TEST_DISK, name),
);
const BLOCK = 4096;

// Each thread loads this file, and all of them see one disk.
const NUMBERS = { free: 2 ** 40, freeAfterSync: NaN, isQuota: 0, failingSyncs: 0, cutsOnceCreated: 0 };
if (isMainThread) {
  const numbers = new Float64Array(new SharedArrayBuffer(64));
  numbers.set(Object.values(NUMBERS));
  setEnvironmentData('disk', numbers);
}
const numbers = getEnvironmentData('disk');
const state = {};
Object.keys(NUMBERS).forEach((name, index) =>
  Object.defineProperty(state, name, {
    get: () => numbers[index],
    set(value) {
      numbers[index] = value;
    },
  }),
);
const paths = new Map();

function takeOrder() {
  if (!real.existsSync(STATE)) return;
  const taken = `${STATE}.${threadId}`;
  try {
    real.renameSync(STATE, taken);
  } catch {
    // Another thread was first.
    return;
  }
  Object.assign(state, JSON.parse(real.readFileSync(taken, 'utf8')));
}

const pathOf = (file) => (typeof file === 'number' ? paths.get(file) : String(file));
const statOf = (file, options) => (typeof file === 'number' ? real.fstatSync : real.lstatSync)(file, options);
const sizeOf = (file) => statOf(file, { throwIfNoEntry: false })?.size ?? 0;

function fail(name) {
  // Node 20 has no name for EDQUOT.
  const errno = -constants.errno[name];
  throw Object.assign(new Error(name), {
    errno,
    code: name === 'EDQUOT' ? `Unknown system error ${errno}` : name,
  });
}

/** Stands in for a function of `fs`, for the files of this disk. */
function intercept(name, standIn) {
  fs[name] = (file, ...rest) => {
    if (!pathOf(file)?.startsWith(FILES)) return real[name](file, ...rest);
    takeOrder();
    return standIn(file, ...rest);
  };
}

intercept('openSync', (path, ...rest) => {
  const descriptor = real.openSync(path, ...rest);
  paths.set(descriptor, String(path));
  return descriptor;
});
intercept('closeSync', (descriptor) => {
  paths.delete(descriptor);
  real.closeSync(descriptor);
});

// Space. As on Linux, a write that does not fit is cut short, and the next one fails.

intercept('writeSync', (descriptor, bytes, offset, length, position) => {
  const size = sizeOf(descriptor);
  const fits = Math.min(length, size + state.free - (position ?? size));
  if (fits <= 0 && length > 0) fail(state.isQuota ? 'EDQUOT' : 'ENOSPC');
  const written = real.writeSync(descriptor, bytes, offset, fits, position);
  state.free -= sizeOf(descriptor) - size;
  return written;
});
for (const name of ['ftruncateSync', 'unlinkSync']) {
  intercept(name, (file, ...rest) => {
    const size = sizeOf(file);
    real[name](file, ...rest);
    state.free += Math.max(0, size - sizeOf(file));
  });
}
intercept('statfsSync', (path) => {
  const stats = real.statfsSync(path);
  return state.isQuota ? stats : { ...stats, bsize: BLOCK, bavail: Math.floor(state.free / BLOCK) };
});

// Syncs. What each makes safe is copied to SYNCED under the file's identity: a file's bytes, or a folder's names.

function identityOf(file) {
  const stats = statOf(file, { bigint: true });
  return `${stats.isDirectory() ? 'folder' : 'file'}-${stats.ino}-${stats.birthtimeNs}`;
}

function keep(identity, bytes) {
  real.writeFileSync(join(SYNCED, `draft-${threadId}`), bytes);
  real.renameSync(join(SYNCED, `draft-${threadId}`), join(SYNCED, identity));
}

function keepNames(folder) {
  const names = real.readdirSync(folder).map((name) => [name, identityOf(join(folder, name))]);
  keep(identityOf(folder), JSON.stringify(Object.fromEntries(names)));
}

/** PostgreSQL relies on this for a new table: the first sync of a file also keeps the name that it was made with. */
function keepNewName(path, identity) {
  const folder = identityOf(dirname(path));
  if (real.existsSync(join(SYNCED, identity)) || !real.existsSync(join(SYNCED, folder))) return;
  const names = JSON.parse(real.readFileSync(join(SYNCED, folder), 'utf8'));
  keep(folder, JSON.stringify({ ...names, [basename(path)]: identity }));
}

intercept('fsyncSync', (descriptor) => {
  if (state.failingSyncs-- > 0) fail('EIO');
  if (!Number.isNaN(state.freeAfterSync)) [state.free, state.freeAfterSync] = [state.freeAfterSync, NaN];
  const [path, identity] = [pathOf(descriptor), identityOf(descriptor)];
  if (identity.startsWith('folder')) return keepNames(path);
  keepNewName(path, identity);
  keep(identity, real.readFileSync(path));
});

const { open } = fs.promises;
fs.promises.open = async (path, ...rest) => {
  const handle = await open(path, ...rest);
  handle.sync = async () => {
    paths.set(handle.fd, String(path));
    fs.fsyncSync(handle.fd);
    paths.delete(handle.fd);
  };
  return handle;
};

// The worst moment for a power cut: a new name has reached the disk by itself, ahead of all that was not synced.
intercept('renameSync', (from, to) => {
  real.renameSync(from, to);
  if (!state.cutsOnceCreated || basename(to) !== 'database') return;
  keepNames(dirname(to));
  process.kill(process.pid, 'SIGKILL');
});

syncBuiltinESMExports();
