// Checks the compose file and the manifests with their own tools, and with no container engine or cluster.
// It needs docker-compose, kubectl and kubectl-convert on the PATH: .ci/run shows one way to get them.
import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { parse, parseAllDocuments } from 'yaml';

function run(program, args, { input, env } = {}) {
  const options = { cwd: import.meta.dirname, input, env: { ...process.env, KUBECONFIG: devNull, ...env } };
  return execFileSync(program, args, { ...options, encoding: 'utf8' });
}

/** The paths of the fields that `given` has and `kept` lacks. */
function lost(given, kept, path) {
  if (kept === undefined) return [path];
  if (typeof given !== 'object' || given === null) return [];
  return Object.entries(given).flatMap(([name, value]) => lost(value, kept?.[name], `${path}.${name}`));
}

const secrets = { LEYLINE_OPERATOR_KEY: 'only-for-this-check', POSTGRES_PASSWORD: 'none' };
const { services } = parse(run('docker-compose', ['--file', 'compose.yaml', 'config'], { env: secrets }));
console.log(`compose.yaml: ${Object.keys(services).length} services are valid`);

// Kubernetes' own decoder fails on a value of the wrong type, and drops a field that it does not know.
// Its --validate would ask a server, and the address makes sure that none is asked.
const DECODE = ['--local', '--validate=false', '--server=http://127.0.0.1:0', '--filename=-'];
const manifests = run('kubectl', ['kustomize', 'kubernetes']);
const documents = parseAllDocuments(manifests).map((document) => document.toJS());
const { items } = parse(run('kubectl-convert', DECODE, { input: manifests }));
const unknown = documents.flatMap((given, index) =>
  lost(given, items[index], `${given.kind}/${given.metadata.name}`),
);
if (unknown.length > 0) {
  console.error(`Kubernetes does not know these fields:\n  ${unknown.join('\n  ')}`);
  process.exit(1);
}
console.log(`kubernetes/: ${documents.length} objects are valid`);
