import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { describe, expect, it } from '@jest/globals';
import { schemaOf } from '@leyline/kernel';
import { Config, readConfig } from '@leyline/platform';
import { parse, parseAllDocuments } from 'yaml';
import { inRepository } from '../services/repository.js';

const read = (path: string) => readFileSync(inRepository(path), 'utf8');

const VARIABLES = Object.keys(schemaOf(Config).properties);
const SEPARATE_APPS = Object.keys(JSON.parse(read('nest-cli.json')).projects).filter(
  (app) => !['standalone', 'cli', 'console'].includes(app),
);
const SERVERS = SEPARATE_APPS.filter((app) => !['gateway', 'migrate'].includes(app));

const IMPORTED = /(?:^(?:import|export) .* from |^import |\bimport\()["']([^"']+)["']\)?;/gm;

const appOf = ([, main]: string[]) => /^dist\/apps\/(\w+)\/main\.js$/.exec(main)?.[1];

/** The hosts that the gateway is told of, in an environment that must be valid and hold nothing unknown. */
function hostsIn(environment: Record<string, string>): string[] {
  expect(VARIABLES).toEqual(expect.arrayContaining(Object.keys(environment)));
  const urls = Object.entries(readConfig(environment)).filter(([name]) => name.endsWith('_URLS'));
  return urls.flatMap(([, list]) => list).map((url) => new URL(url).host);
}

describe('the image', () => {
  const dockerfile = read('deploy/Dockerfile');
  const { dependencies, files } = JSON.parse(read('package.json'));

  it('copies only what exists, and what .dockerignore lets through', () => {
    const copied = [...dockerfile.matchAll(/^COPY (?!--from)(.+) \S+$/gm)].flatMap(([, all]) =>
      all.split(' '),
    );
    const admitted = [...read('.dockerignore').matchAll(/^!(.+)$/gm)].map(([, path]) => path);
    expect(copied.toSorted()).toEqual(admitted.toSorted());
    expect(copied.filter((path) => !existsSync(inRepository(path)))).toEqual([]);
  });

  it('holds all that the package would, but for the types that rulesets are written with', () => {
    const built = files.filter((path: string) => path.startsWith('dist/') && path !== 'dist/types');
    const held = [...dockerfile.matchAll(/^COPY --from=build \S+ (dist\S+)$/gm)].map(([, path]) => path);
    expect(held.toSorted()).toEqual(built.toSorted());
  });

  it('runs as a user other than root', () => {
    expect(dockerfile.split(/^FROM /m).at(-1)).toMatch(/^USER [1-9]\d*\b/m);
  });

  it('has every package that the apps import, although it lacks those for development', () => {
    const seen = new Set(
      ['standalone', ...SEPARATE_APPS].map((app) => `file://${inRepository('dist/apps', app)}/main.js`),
    );
    const packages = new Set<string>();
    for (const file of seen) {
      const source = readFileSync(new URL(file), 'utf8');
      for (const [, name] of source.matchAll(IMPORTED)) {
        if (name.startsWith('.')) seen.add(new URL(name, file).href);
        else if (!isBuiltin(name)) packages.add(name.split('/', name.startsWith('@') ? 2 : 1).join('/'));
      }
    }
    expect(packages).toContain('kafkajs');
    expect([...packages].filter((name) => !(name in dependencies))).toEqual([]);
    expect([...seen].filter((file) => !/\/dist\/(apps|libs)\//.test(file))).toEqual([]);
  });
});

describe('the compose file', () => {
  const filledIn = read('deploy/compose.yaml').replace(
    /\$\{\w+:(?:\?[^}]*|-([^}]*))\}/g,
    (_, given = 'a'.repeat(16)) => given,
  );
  const { services } = parse(filledIn, { merge: true });
  const ours = Object.entries<any>(services).filter(([, { image }]) => image === 'leyline');

  it('runs each app under its own name', () => {
    expect(ours.map(([name]) => name).toSorted()).toEqual(SEPARATE_APPS.toSorted());
    expect(ours.map(([, { command }]) => appOf(command))).toEqual(ours.map(([name]) => name));
  });

  it('configures them validly, and tells the gateway of all of them', () => {
    for (const [, { environment }] of ours) expect(hostsIn(environment)).toContain('command:3000');
    expect(hostsIn(services.gateway.environment).toSorted()).toEqual(
      SERVERS.map((app) => `${app}:3000`).toSorted(),
    );
  });

  it('builds their image once, and never pulls it', () => {
    const sources = ours.map(([, { build, pull_policy }]) => [pull_policy, build?.dockerfile]);
    expect(sources.filter(([policy, file]) => policy !== 'never' || file)).toEqual([
      ['build', 'deploy/Dockerfile'],
    ]);
  });

  it('gives each of them the same rulesets', () => {
    for (const [, { environment, volumes }] of ours)
      expect([environment.LEYLINE_RULESETS, volumes]).toEqual([null, ['./rulesets:/rulesets:ro']]);
  });

  it('has the version of Kafka that the tests run on', () => {
    const [, version] = /kafka_2\.13<\/artifactId>\s*<version>(.+)</.exec(read('test/services/pom.xml'))!;
    expect(services.kafka.image).toBe(`apache/kafka:${version}`);
  });
});

describe('the Kubernetes manifests', () => {
  const kustomization = parse(read('deploy/kubernetes/kustomization.yaml'));
  const objects = kustomization.resources.flatMap((file: string) =>
    parseAllDocuments(read(`deploy/kubernetes/${file}`)).map((document) => document.toJS()),
  );
  const workloads = objects.filter(({ spec }) => spec.template);

  it('leave no file out, and name this version of the image', () => {
    const files = readdirSync(inRepository('deploy/kubernetes'), { recursive: true }).map(String);
    const named = [...kustomization.resources, ...kustomization.patches.map(({ path }) => path)];
    expect(files.filter((file) => file.endsWith('.yaml')).toSorted()).toEqual(
      [...named, 'kustomization.yaml'].toSorted(),
    );
    expect(kustomization.images[0].newTag).toBe(JSON.parse(read('package.json')).version);
  });

  it('run each app, behind a Service that selects it', () => {
    const apps = workloads.map(({ spec }) => appOf(spec.template.spec.containers[0].command));
    expect(apps.toSorted()).toEqual(SEPARATE_APPS.toSorted());
    for (const { metadata, spec } of workloads.filter(({ kind }) => kind !== 'Job')) {
      const service = objects.find((each) => each.kind === 'Service' && each.metadata.name === metadata.name);
      expect(service.spec.selector).toEqual(spec.template.metadata.labels);
      expect(spec.selector.matchLabels).toEqual(spec.template.metadata.labels);
    }
  });

  it('configure them validly, and tell the gateway of every Service and every command pod', () => {
    const literals = kustomization.configMapGenerator[0].literals.map((line: string) => line.split('='));
    const expected = workloads
      .filter(({ metadata }) => SERVERS.includes(metadata.name.replace('leyline-', '')))
      .flatMap(({ kind, metadata: { name }, spec }) =>
        kind === 'StatefulSet'
          ? Array.from({ length: spec.replicas }, (_, n) => `${name}-${n}.${spec.serviceName}:3000`)
          : `${name}:3000`,
      );
    expect(hostsIn(Object.fromEntries(literals)).toSorted()).toEqual(expected.toSorted());
  });
});
