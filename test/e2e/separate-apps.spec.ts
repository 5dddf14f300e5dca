import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from '@jest/globals';
import kafkajs from 'kafkajs';
import { audit, untilNoLag } from '../faults/audit.fixture.js';
import { Chance } from '../faults/chance.fixture.js';
import { kill } from '../faults/kills.fixture.js';
import { SCENARIO_TIMEOUT_MS, until, untilRisen } from '../faults/patience.fixture.js';
import { adjustment, CAST, CEREMONIALIST, Play } from '../faults/play.fixture.js';
import { metric, projectedFrom, Stack } from '../faults/stack.fixture.js';
import { Trial } from '../faults/trial.fixture.js';
import { TOPIC } from '../faults/witness.fixture.js';
import { Year } from '../faults/year.fixture.js';
import { describeWith } from '../services/needs.fixture.js';

const test = (name: string, body: () => Promise<void>) => it(name, body, SCENARIO_TIMEOUT_MS);

describeWith(['postgres', 'kafka'], 'the separate apps', () => {
  const stack = new Stack();
  let play: Play;
  let trial: Trial;

  beforeAll(
    () => stack.start(['command', 'command', 'relay', 'projector', 'query', 'query', 'chronicle']),
    SCENARIO_TIMEOUT_MS,
  );
  beforeEach(() => {
    play = new Play(stack.site, new Chance(expect.getState().currentTestName));
    trial = new Trial(stack, play);
  });
  afterEach(() => trial.clearUp(), SCENARIO_TIMEOUT_MS);
  afterAll(() => stack.stop(), SCENARIO_TIMEOUT_MS);

  async function produce(key: string, values: (string | null)[]): Promise<void> {
    const kafka = new kafkajs.Kafka({ brokers: stack.kafka.brokers, logLevel: kafkajs.logLevel.NOTHING });
    const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
    await producer.connect();
    await producer.send({ topic: TOPIC, messages: values.map((value) => ({ key, value })) });
    await producer.disconnect();
  }

  test('carry a ceremony and a year in a sinkhole to both query processes, and to a consumer of its own', async () => {
    const world = await play.found();
    const character = 'ra-ramses';
    await play.send(world, 'CreateCharacter', { name: 'Ra-Ramses', ...CEREMONIALIST });
    await play.send(world, 'CreatePlace', {
      name: 'Barrow',
      area: 2500,
      power: { source: 'chaos', rank: 'major' },
    });
    const ceremony = await play.send(world, 'PerformCeremony', {
      character,
      spell: 'animate-dead',
      rolls: { ceremony: [2] },
    });
    expect(ceremony.reply.result).toMatchObject({ outcome: 'failure', roll: 2 });
    const read = async (position: number) =>
      Promise.all(
        play
          .ways(world, 'query')
          .map((way) => until(() => way.get(`/characters/${character}?minPosition=${position}`))),
      );
    const [{ corruption }] = await read(ceremony.reply.position);

    await play.send(world, 'ResideInSinkhole', { character, place: 'barrow' });
    const { reply } = await play.send(world, 'AdvanceTime', { by: { years: 1 } });
    const view = { stigma: 1, corruption: corruption + 12, residence: { place: 'barrow' } };
    expect(await read(reply.position)).toMatchObject([view, view]);
    await audit(stack, [play]);
  });

  test('feed the projector through Kafka, and not from the log', async () => {
    const world = await play.found();
    const projector = stack.app('projector');
    const counts = async () => [
      await projectedFrom('kafka', projector),
      await projectedFrom('log', projector),
    ];
    // A crowded machine may hold Kafka up until the log stands in, so one clean run of commands is enough.
    await until(async () => {
      await untilNoLag(stack);
      const [kafka, log] = await counts();
      let events = 0;
      for (const character of CAST)
        events += (await play.send(world, 'AdjustCorruption', adjustment(character))).reply.events.length;
      await untilNoLag(stack);
      expect(await counts()).toEqual([kafka + events, log]);
    });
  });

  test('lose nothing with two command processes on one world, one of which is killed', async () => {
    const world = await play.found();
    await play.start([world]);
    for (const app of stack.apps('command')) {
      await untilRisen(() => metric(app, 'leyline_write_conflicts_total'), 5);
      await untilRisen(() => metric(app, 'leyline_events_total'), 20);
    }
    await kill(stack.app('command'));
    await untilRisen(() => play.ledger.unanswered);
    await play.progress([world]);
    await play.restDuring(stack.app('command').restart());
    await untilRisen(() => metric(stack.app('command'), 'leyline_events_total'), 20);
    await play.stop();
    await audit(stack, [play]);
  });

  test('count once a command that two command processes are sent at the same time', async () => {
    const world = await play.found();
    const ways = play.ways(world);
    for (let round = 0; round < 10; round++) {
      const [body, key] = [adjustment(), { 'idempotency-key': `twice-${round}` }];
      const [first, second] = await Promise.all(ways.map((way) => way.send('AdjustCorruption', body, key)));
      expect(second).toEqual(first);
    }
    const [reader] = play.ways(world, 'query');
    expect(await until(() => reader.read(`/characters/${CAST[0]}`))).toMatchObject({ corruption: 10 });
  });

  test('stop twenty ceremonies that race through two command processes at the stigma threshold', async () => {
    const world = await play.found();
    const ways = play.ways(world);
    const failing = { character: CAST[0], spell: 'animate-dead', rolls: { ceremony: [2] } };
    const entries = await Promise.all(
      Array.from({ length: 20 }, (_, index) => play.ledger.once(ways[index % 2], 'PerformCeremony', failing)),
    );
    const { stigma, stigmaThreshold } = await until(() =>
      play.ways(world, 'query')[0].read(`/characters/${CAST[0]}`),
    );
    expect(stigma).toBe(stigmaThreshold);
    expect(entries.filter(({ reply }) => reply.code === 'stigmatized')).toHaveLength(20 - stigma);
    await audit(stack, [play]);
  });

  test('resume an advance after a crash with the events of an undisturbed one', async () => {
    const undisturbed = await (await Year.prepare(play)).begin().events();
    const [crashing, other] = stack.apps('command');
    await other.crash();
    const years = [await trial.year(), await trial.year()];
    const holds = [];
    for (const year of years) holds.push(trial.keep(await year.holdHalfway(stack.postgres.url)));
    await kill(crashing);
    // The chunk in flight is lost in one world. In the other it commits with nobody left to hear.
    await holds[0].abort();
    await Promise.all(holds.map((hold) => hold.release()));
    expect(await stack.sql('SELECT FROM jobs WHERE running')).toHaveLength(2);

    await Promise.all([crashing.restart(), other.restart()]);
    await trial.expectYearsToGive(undisturbed);
    await audit(stack, [play]);
  });

  test('pass over records in the topic that are not events', async () => {
    const world = await play.found();
    await produce(world, ['{"cut', null, '[]']);

    const projector = stack.app('projector');
    await until(() => projector.output().split('Passed over a record').length > 3);
    await untilRisen(async () => {
      await play.send(world, 'AdjustCorruption', adjustment());
      return projectedFrom('kafka', projector);
    }, 5);
  });

  test('project nothing of a history that a restore has lost, though its command id lives on', async () => {
    const world = await play.found();
    await untilNoLag(stack);
    stack.app('relay').freeze();
    const { reply } = await play.send(world, 'CreateCharacter', {
      id: 'eve',
      name: 'Kept',
      ...CEREMONIALIST,
    });
    const lost = reply.events.map((event) =>
      JSON.stringify({
        specversion: '1.0',
        id: `${world}/${event.position}`,
        source: `/v1/worlds/${world}`,
        type: `leyline.${event.type}`,
        subject: event.stream,
        time: event.recordedAt,
        datacontenttype: 'application/json',
        data: { ...event, recordedAt: '2020-01-01T00:00:00.000Z' },
      }).replace('"Kept"', '"Lost"'),
    );
    await produce(world, lost);
    expect(await until(() => play.ways(world, 'query')[0].read('/characters/eve'))).toMatchObject({
      name: 'Kept',
    });
  });

  test('stop in good order', async () => {
    const apps = stack.apps();
    expect(await Promise.all(apps.map((app) => stack.remove(app)))).toEqual(apps.map(() => 0));
  });
});
