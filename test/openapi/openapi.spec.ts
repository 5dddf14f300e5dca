import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { RULESETS } from '@leyline/rulesets';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { problem } from '../api/answers.fixture.js';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { barrowWorld, CEREMONY } from '../api/barrow.fixture.js';
import { servedOnAnyDatabase } from '../api/serve.fixture.js';
import { tempFolder } from '../services/index.js';
import { classPathOf } from '../services/maven.js';
import { describeWith, DOWNLOAD_TIMEOUT_MS } from '../services/needs.fixture.js';
import { findJava, runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

const served = servedOnAnyDatabase();
const get = (path: string) => served.api.request('GET', path);
const documentOf = async (id: string) => (await get(`/openapi.json?ruleset=${id}`)).body;

function objectsIn(json: unknown): any[] {
  const objects: object[] = [];
  JSON.stringify(json, (_, value) => {
    if (typeof value === 'object' && value !== null) objects.push(value);
    return value;
  });
  return objects;
}

it.each(['/openapi.json', '/openapi.json?ruleset=empress', '/asyncapi.json', '/v1/rulesets/empress'])(
  '%s marks every integer as 64 bits',
  async (path) => {
    const integers = objectsIn((await get(path)).body).filter(({ type }) => type === 'integer');
    expect(integers.length).toBeGreaterThan(100);
    expect(integers.filter(({ format }) => format !== 'int64')).toEqual([]);
  },
);

describe('one ruleset’s document', () => {
  it.each([...RULESETS.keys()])(
    'of %s has its commands alone, a model for each, and no choice between objects',
    async (id) => {
      const document = await documentOf(id);
      const { schemas } = document.components;
      const commands = Object.entries<any>(document.paths).filter(([path]) => path.includes('}/commands/'));
      expect(
        commands.map(([, { post }]) => [
          post.operationId,
          post.requestBody.content['application/json'].schema.$ref,
        ]),
      ).toEqual(
        [...RULESETS.get(id)!.commands.keys()].map((name) => [
          `send${name}`,
          `#/components/schemas/${name}Request`,
        ]),
      );

      const parts = objectsIn(document);
      const targetOf = (part: any) => (part.$ref ? schemas[part.$ref.split('/').at(-1)] : part);
      expect(parts.filter((part) => !targetOf(part))).toEqual([]);
      const isObject = (part: any) => targetOf(part).type === 'object';
      expect(parts.filter(({ anyOf, oneOf }) => (anyOf ?? oneOf)?.filter(isObject).length > 1)).toEqual([]);
      const choices = parts.flatMap(({ oneOf = [] }) => oneOf);
      expect(new Set(choices.map((part) => targetOf(part).type))).toEqual(new Set(['integer', 'object']));
      const ids = parts.flatMap(({ operationId }) => operationId ?? []);
      expect([...ids, ...Object.keys(schemas)].filter((name) => !/^[a-z][a-z\d]{2,59}$/i.test(name))).toEqual(
        [],
      );
      expect(ids.filter((name) => /\d/.test(name))).toEqual([]);
    },
  );

  it('is valid OpenAPI 3.1', async () => {
    expect(await new Validator().validate(await documentOf('battle-magic'))).toEqual({ valid: true });
  });

  it('fits what is really sent and told, and no body of another ruleset', async () => {
    const ajv = new Ajv2020({
      strict: false,
      validateFormats: false,
      inlineRefs: false,
      code: { optimize: false },
    });
    ajv.addSchema(await documentOf('eldritch'), 'api');
    const faults = (model: string, value: unknown) => {
      ajv.validate(`api#/components/schemas/${model}`, value);
      return ajv.errors && [model, ajv.errors];
    };
    const judge = await barrowWorld(served.api);
    const player = await judge.as('player', 'ra-ramses');
    const advance = { by: { years: 2 } };
    const told: [string, unknown][] = [
      ['PerformCeremonyRequest', CEREMONY],
      ['PerformCeremonyReply', await player.send('PerformCeremony', CEREMONY)],
      ['AdvanceTimeRequest', advance],
      ['AdvanceTimeRequest', { by: 60 }],
      ['AdvanceTimeReply', await judge.send('AdvanceTime', advance)],
      ['ListSpellsReply', await judge.read('/spells?limit=1000')],
    ];
    for (const reader of [judge, player]) {
      told.push(
        ['ListCharactersReply', await reader.read('/characters')],
        ['ListPlacesReply', await reader.read('/places')],
      );
      for (const event of await reader.events())
        told.push(['ToldEvent', event], [`${event.type}Event`, event.data]);
    }
    expect(told.flatMap(([model, value]) => faults(model, value) ?? [])).toEqual([]);
    expect(faults('CreateCharacterRequest', { name: 'Merlin', level: 11, saveVsMagic: 10 })).not.toBeNull();
  });

  it('is refused for a ruleset that is not served, naming those that are', async () => {
    const answer = await get('/openapi.json?ruleset=dragons');
    expect(await problem(answer)).toBe('400 invalid-request');
    expect(answer.body.detail).toMatch(/dragons.*eldritch/);
  });

  it('can be chosen at /docs', async () => {
    const { text } = await get('/docs/swagger-ui-init.js');
    for (const id of RULESETS.keys()) expect(text).toContain(`"/openapi.json?ruleset=${id}"`);
  });
});

describeWith(['java'], 'the manual’s Java client, made by OpenAPI Generator', () => {
  const folder = tempFolder('java');
  let jars: string[];

  beforeAll(async () => {
    jars = (await classPathOf(inRepository('test/openapi/pom.xml'))).split(delimiter);
  }, DOWNLOAD_TIMEOUT_MS);
  afterAll(() => folder.remove());

  it('compiles, plays past year 69 and prints what the manual says', async () => {
    const manual = readFileSync(inRepository('docs/integrating.md'), 'utf8');
    const [, recipe, printed] = /^openapi-generator-cli (.+?)```.+?```text\n(.+?)```/ms.exec(manual)!;
    const words = recipe.replace('$LEYLINE_URL', served.api.url).match(/[^\s"\\]+/g)!;
    const env = { ...process.env, LEYLINE_URL: served.api.url, LEYLINE_TOKEN: OPERATOR_KEY };
    // Each run is short, and so is cheaper without the optimising compiler.
    const java = (...args: string[]) =>
      runProgram(findJava()!, ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', ...args], {
        cwd: folder.path,
        env,
        maxBuffer: Infinity,
      });
    const generator = jars.find((jar) => jar.includes('openapi-generator-cli'))!;
    const classPath = ['.', ...jars.filter((jar) => jar !== generator)].join(delimiter);

    const codeAlone = 'apiDocs=false,modelDocs=false,apiTests=false,modelTests=false';
    await java('-jar', generator, ...words, '--global-property', codeAlone);
    const sources = readdirSync(join(folder.path, 'client'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.java'))
      .map((file) => join('client', file));
    const options = ['-encoding', 'utf8', '-proc:none', '-cp', classPath, '-d', '.'];
    await java(
      '-m',
      'jdk.compiler/com.sun.tools.javac.Main',
      ...options,
      ...sources,
      inRepository('docs/examples/Game.java'),
    );
    expect(await java('-cp', classPath, 'Game')).toBe(printed);
  }, 600_000);
});
