import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { CHARACTER, idIn, kindIn, type Ruleset } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';
import { BALBUS, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { eventually } from '../services/index.js';
import { inRepository } from '../services/repository.js';
import type { Answer, World } from './api.fixture.js';
import { giving, Listener, retcon, undo } from './history.fixture.js';
import { canariesOf, CANARY, canaryFor, scriptsFor, type Script } from './judges-text.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase({ LEYLINE_RATE_LIMIT: '1000000' });

const PLACE = 'oubliette';
/** Each is on the rival's sheet, in the hidden place or in the seed, and nowhere else. */
const CANARIES = [
  /oubliette/i,
  /black pit/i,
  /918273/,
  /bird-of-the-mine/,
  /private reason/,
  /546372/,
  /seed-in-a-cage/,
];
const SEED = 'seed-in-a-cage';
const OWN = 'ra-ramses';
const RIVAL = 'balbus';
const SPELL = 'animate-dead';

let world: World;
let paths: Record<string, Record<string, any>>;
let schemas: Record<string, any>;

async function setScene(pacing: string): Promise<World> {
  const judge = await served.api.createWorld({ seed: SEED, pacing });
  const caster = {
    traditions: ['chthonic'],
    implements: { chthonic: 6 },
    repertoire: [SPELL, 'choking-grip'],
  };
  await judge.send('CreateCharacter', { ...RA_RAMSES, ...caster });
  await judge.send('CreateCharacter', {
    ...BALBUS,
    ...caster,
    corruption: 546_372,
    proficiencies: { 'bird-of-the-mine': 1 },
  });
  const hidden = {
    name: 'Black Pit',
    area: 918_273,
    power: { source: 'chaos', rank: 'supreme' },
    hidden: true,
  };
  await judge.send('CreatePlace', { ...hidden, id: PLACE });
  await undo(judge, await judge.send('CreatePlace', { ...hidden, id: `${PLACE}-undone` }));
  await judge.send('CreatePlace', { id: 'village', name: 'Village', area: 100 });
  for (const character of [OWN, RIVAL]) await judge.send('Reside', { character, place: PLACE });
  const interred = await judge.send('InterDead', { place: PLACE, count: 400 });
  await judge.send('UpdateCharacter', { character: RIVAL, reason: 'A private reason', level: 9 });
  await judge.send('OfferAssistance', { character: RIVAL, lead: OWN });
  await judge.send('PerformCeremony', {
    character: OWN,
    spell: SPELL,
    assistants: [RIVAL],
    rolls: { ceremony: [20] },
  });
  await judge.send('AdvanceTime', { by: { weeks: 3 } });
  await judge.send('UndoCommand', {
    commandId: (await judge.send('AdvanceTime', { by: 5 })).commandId,
    reason: 'A private reason',
  });
  const corrupting = { character: OWN, points: 1, reason: 'A private reason' };
  await retcon(judge, giving(interred, { place: PLACE, count: 500 }), {
    before: interred.commandId,
    command: 'AdjustCorruption',
    body: corrupting,
  });
  await judge.read('/characters');
  return judge;
}

beforeAll(async () => {
  ({
    paths,
    components: { schemas },
  } = (await served.api.request('GET', '/openapi.json')).body);
});

const IDS: Record<string, string[]> = { character: [OWN, RIVAL], place: [PLACE, 'village'], spell: [SPELL] };

/** A value that fits a schema, naming the `choice`th of each kind of aggregate. */
function example(schema: any, choice: number, withOptional: boolean): unknown {
  if (schema.$ref) return example(schemas[schema.$ref.split('/').at(-1)], choice, withOptional);
  if (schema.anyOf)
    return example(
      schema.anyOf.find(({ $ref }) => $ref?.includes('eldritch')) ?? schema.anyOf[0],
      choice,
      withOptional,
    );
  const ids = IDS[schema['x-refers-to']];
  if (ids) return ids[choice % ids.length];
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'array') return [example(schema.items, choice + 1, withOptional)];
  if (schema.type === 'object') {
    const wanted = ([key, field]: [string, any]) =>
      schema.required?.includes(key) || (withOptional && JSON.stringify(field).includes('x-refers-to'));
    return Object.fromEntries(
      Object.entries(schema.properties ?? {})
        .filter(wanted)
        .map(([key, field]) => [key, example(field, key === 'character' ? 0 : choice, withOptional)]),
    );
  }
  return { string: 'text', boolean: true }[schema.type] ?? Math.max(1, schema.minimum ?? 1);
}

interface Probe {
  readonly method: string;
  readonly path: string;
  readonly body?: unknown;
}

/** Every operation of the document, with every id, each parameter in turn, and several bodies. */
function* probes(): Generator<Probe> {
  for (const [template, operations] of Object.entries(paths)) {
    for (const [method, { parameters, requestBody }] of Object.entries(operations)) {
      const [{ schema = undefined } = {}] = Object.values<any>(requestBody?.content ?? {});
      const bodies = schema
        ? [0, 1].flatMap((choice) => [false, true].map((all) => example(schema, choice, all)))
        : [undefined];
      const queries = parameters
        .filter((parameter) => parameter.in === 'query' && parameter.name !== 'minPosition')
        .flatMap(({ name, schema }) => {
          const values = {
            place: [PLACE],
            stream: [`place/${PLACE}`, `character/${RIVAL}`],
            atPosition: [3, 12],
            after: [0],
          }[name];
          return (values ?? schema.enum?.slice(0, 12) ?? [example(schema, 0, false)]).map(
            (value) => `?${name}=${value}`,
          );
        });
      for (const id of template.includes('{id}')
        ? [OWN, RIVAL, PLACE, `${PLACE}-undone`, 'eldritch']
        : ['']) {
        const path = template.replace('{world}', world.id).replace('{id}', id);
        for (const body of new Map(bodies.map((each) => [JSON.stringify(each), each])).values()) {
          for (const query of ['', ...queries])
            yield { method: method.toUpperCase(), path: path + query, body };
        }
      }
    }
  }
}

function leaks(text: string, asked = ''): string[] {
  // A refusal may repeat what the caller wrote.
  return CANARIES.filter((canary) => canary.test(text) && !canary.test(asked)).map(String);
}

describe.each(['instant', 'clocked'])('in a world that is %s', (pacing) => {
  beforeAll(async () => void (world = await setScene(pacing)));

  it('the Judge can find every canary', async () => {
    expect(leaks((await world.request('GET', '/history/export')).text)).toHaveLength(CANARIES.length);
  });

  it.each(['spectator', 'player'] as const)(
    'no route shows a %s a hidden place, another’s sheet or the seed',
    async (role) => {
      const caller = await world.as(role, OWN);
      const feed = await Listener.open(caller, '?after=0&sentences=true');
      const ask = ({ method, path, body }: Probe) => caller.api.request(method, path, { body });
      const statuses = new Set<number>();
      const found: unknown[] = [];

      for (const probe of probes()) {
        if (probe.method === 'GET' && probe.path.includes('/history/feed')) continue;
        const asked = JSON.stringify(probe);
        const answer = await ask(probe);
        statuses.add(answer.status);
        if (answer.status >= 500 || leaks(answer.text, asked).length > 0)
          found.push({ probe, answer: answer.text });
        if (asked.includes(PLACE) && (probe.method === 'GET' || answer.status >= 400)) {
          // To ask for the hidden place must be just like asking for one that never was.
          const plain = ({ status, text }: Answer) => [status, text.replaceAll(PLACE, 'nowhere')];
          const absent = await ask(JSON.parse(asked.replaceAll(PLACE, 'nowhere')));
          if (String(plain(answer)) !== String(plain(absent)))
            found.push({ probe, answer: answer.text, absent: absent.text });
        }
        if (probe.path.includes('/commands/') && answer.status === 200) {
          await world.attempt('InterruptActivity', { character: OWN });
          await world.attempt('UpdateCharacter', { character: OWN, reason: 'Again', stigma: 0 });
          await world.attempt('Reside', { character: OWN, place: PLACE });
        }
      }
      const { position } = await world.send('AdvanceTime', { by: { days: 1 } });
      await eventually(() => expect(feed.ids.at(-1)).toBe(position));
      await feed.close();

      expect(found).toEqual([]);
      expect(leaks(feed.text)).toEqual([]);
      expect([...statuses]).toEqual(expect.arrayContaining([200, 403, 404]));
    },
    180_000,
  );
});

async function streamsOf(judge: World): Promise<string[]> {
  return [...new Set((await judge.events()).map(({ stream }) => stream))];
}

async function playerOfAll(judge: World): Promise<World> {
  const characters = (await streamsOf(judge)).filter((stream) => kindIn(stream) === CHARACTER);
  return judge.as('player', ...characters.map(idIn));
}

/** Every read in the document, of every aggregate that has events, and each list as of the positions given. */
async function readsOf(
  judge: World,
  { readables }: Ruleset,
  positions: readonly number[],
): Promise<string[]> {
  const streams = await streamsOf(judge);
  return Object.entries(paths).flatMap(([template, { get }]) => {
    const [, path] = template.split('/v1/worlds/{world}');
    if (!get || path === undefined || path.includes('/feed')) return [];
    const takes = (name: string) => get.parameters.some((parameter) => parameter.name === name);
    const readable = readables.find(({ collection }) => path.split('/').includes(collection.path));
    if (path.includes('{id}')) {
      const ids = streams.filter((stream) => kindIn(stream) === readable?.model.kind.name).map(idIn);
      return ids.map((id) => path.replace('{id}', id));
    }
    const changes = readable?.model.catalogue.size === 0 && takes('atPosition');
    return [
      takes('sentences') ? `${path}?sentences=true&limit=1000` : path,
      ...(changes ? positions.map((position) => `${path}?atPosition=${position}`) : []),
    ];
  });
}

/** All that a player of every character and a spectator can read or hear of a world. */
async function shownOf(judge: World, ruleset: Ruleset, positions: readonly number[] = []): Promise<string[]> {
  const { position } = await judge.send('RevealSeed');
  await judge.read('/characters');
  const reads = await readsOf(judge, ruleset, positions);
  const shown: string[] = [];
  for (const caller of [await playerOfAll(judge), await judge.as('spectator')]) {
    const feed = await Listener.open(caller, '?after=0&sentences=true');
    for (const path of reads) {
      const { status, text } = await caller.request('GET', path);
      expect(`${path} ${status}`).toMatch(/ (200|403|404)$/);
      shown.push(`${path} ${text}`);
    }
    await eventually(() => expect(feed.ids.at(-1)).toBe(position));
    await feed.close();
    shown.push(`/history/feed ${feed.text}`);
  }
  return shown;
}

/** Plays a script, and then corrects one advance and undoes another. Gives what players were answered, and where canaries landed. */
async function played({ choices, steps }: Script, ruleset: Ruleset) {
  const judge = await served.api.createWorld({ ...choices, ruleset: ruleset.id });
  const answers: string[] = [];
  const positions: number[] = [];
  let player: World | undefined;
  for (const { name, body, byPlayer } of steps) {
    if (byPlayer) {
      player ??= await playerOfAll(judge);
      if (ruleset.commands.get(name)?.odds)
        answers.push(`/odds/${name} ${(await player.request('POST', `/odds/${name}`, { body })).text}`);
      answers.push(`/commands/${name} ${JSON.stringify(await player.send(name, body))}`);
      continue;
    }
    const { position } = await judge.send(name, body);
    if (JSON.stringify(body).match(CANARY)) positions.push(position);
    if (name === 'CreateCharacter') player = undefined;
  }
  const changes = [{ commandId: (await judge.send('AdvanceTime', { by: 1 })).commandId, body: { by: 2 } }];
  await judge.send('Retcon', { changes, reason: canaryFor('Retcon', 'reason') });
  const { commandId } = await judge.send('AdvanceTime', { by: 1 });
  await judge.send('UndoCommand', { commandId, reason: canaryFor('UndoCommand', 'reason') });
  return { judge, answers, positions };
}

function found(pattern: RegExp, answers: readonly string[]): string[] {
  return answers.flatMap((text) =>
    [...new Set(text.match(pattern))].map((each) => `${text.split(' ', 1)}: ${each}`),
  );
}

describe.each([...RULESETS.values()])('in the $id ruleset', (ruleset) => {
  it('no route shows a player or a spectator the text that any command takes from the Judge', async () => {
    const canaries = canariesOf(ruleset);
    const recorded = new Set<string>();
    const decidedByRules = canaries.filter((canary) => !/ (UndoCommand|Retcon) /.test(canary));
    for (const script of scriptsFor(ruleset, decidedByRules)) {
      const { judge, answers, positions } = await played(script, ruleset);
      for (const canary of JSON.stringify(await judge.events()).match(CANARY) ?? []) recorded.add(canary);
      expect(found(CANARY, [...answers, ...(await shownOf(judge, ruleset, positions))])).toEqual([]);
    }
    expect([...recorded].sort()).toEqual(canaries.sort());
  }, 180_000);

  it('nor the reasons that 0.1.0 stored', async () => {
    const reasons = /The story calls for it|Too far/g;
    const stored = gunzipSync(readFileSync(inRepository(`test/compatibility/0.1.0/${ruleset.id}.ndjson.gz`)));
    await served.api.request('POST', `/v1/imports?id=old-${ruleset.id}`, { body: new Uint8Array(stored) });
    const judge = served.api.world(`old-${ruleset.id}`);
    expect(JSON.stringify(await judge.events())).toMatch(reasons);
    expect(found(reasons, await shownOf(judge, ruleset))).toEqual([]);
  }, 60_000);
});
