// Makes a checkout ready to run. What needs building is for Wireit to say: see "wireit" in package.json.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';

/**
 * npm runs `prepare` to pack, link or install this package, which takes a build. It also runs it once it has
 * installed this folder's own dependencies, perhaps for a set-up that will build next.
 */
function followsOwnInstall() {
  const { npm_lifecycle_event: script, npm_command: command, npm_config_global: global } = process.env;
  const isOwn =
    global !== 'true' && realpathSync(process.env.npm_config_local_prefix ?? '.') === process.cwd();
  return script === 'prepare' && ['ci', 'install'].includes(command) && isOwn;
}

function run(program, ...args) {
  const { status, error } = spawnSync(program, args, {
    // npm hands its flags down to its scripts, and those of `install --global` or `pack --dry-run` are not for this.
    env: {
      ...process.env,
      npm_config_global: 'false',
      npm_config_location: 'user',
      npm_config_dry_run: 'false',
      // Copies of earlier builds would take more time and room than they save.
      WIREIT_CACHE: 'none',
    },
    // Standard output is left to the program being started.
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0)
    throw new Error(`"${program} ${args.join(' ')}" failed${error ? `: ${error.message}` : '.'}`);
}

/** Two installs in one folder spoil each other, so they take turns wherever the system has `flock`. */
function install() {
  const inTurn = spawnSync('flock', ['.', 'true']).status === 0 ? ['flock', '.'] : [];
  run(...inTurn, 'node', 'deploy/install.js');
}

/** npm would only warn: `devEngines` is newer than the npm of Node.js 20, and `engine-strict` binds dependencies too. */
async function requireSupportedNode() {
  const { default: semver } = await import('semver');
  const { node: supported } = JSON.parse(readFileSync('package.json', 'utf8')).engines;
  const { node: running } = process.versions;
  if (!semver.satisfies(running, supported, { includePrerelease: true }))
    throw new Error(`Leyline needs Node.js ${supported}, and this is ${running}. See https://nodejs.org.`);
}

async function setUp() {
  // npm also runs `prepare` to link an installed copy, which is built and has no sources.
  if (followsOwnInstall() || !existsSync('package-lock.json')) return;
  install();
  await requireSupportedNode();
  run('npm', 'run', '--silent', 'build');
}

setUp().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
