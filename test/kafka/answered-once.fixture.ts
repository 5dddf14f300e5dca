import { expect, it } from '@jest/globals';
import { eventually } from '../services/index.js';
import { command, PATIENCE, statusOf, type Sent } from './bare-client.fixture.js';
import { corrupt, peasant, type Rig } from './rig.fixture.js';

const TOPIC = 'leyline.commands';
const FORGET_ALL = 'TRUNCATE answered_records, command_partitions';

export function answeredOnce(rig: Rig): void {
  /** Leaves the group as the broker does when its offsets expire. */
  const loseOffsets = () => eventually(() => rig.bare.admin.deleteGroups(['leyline-command']), PATIENCE);
  const repliesTo = ({ id }: Sent) =>
    rig.bare.replies.filter(({ headers }) => headers.kafka_correlationId === id);

  /** A command that was refused, and would pass if it were decided again. */
  async function refusedCommand() {
    const judge = await rig.judgeOfNewWorld();
    const sent = command(judge, 'AdjustCorruption', corrupt('bo'));
    expect((await rig.bare.ask(sent)).map(statusOf)).toEqual([404]);
    const { position } = await judge.send('CreateCharacter', peasant('bo'));
    const next = () => command(judge, 'AdjustCorruption', corrupt('ann'));
    return {
      next,
      async expectNotDecidedAgain() {
        const [reply] = await rig.bare.ask(next());
        expect(reply.value.events[0].position).toBe(position + 1);
        expect(repliesTo(sent).map(statusOf)).toEqual([404]);
      },
    };
  }

  /** Stops the app with the tables as Leyline 0.1.0 leaves them. */
  async function asOfFirstRelease(): Promise<void> {
    await rig.stopApp();
    await rig.sql(FORGET_ALL);
  }

  it('decides and tells nothing again once the group’s offsets are gone', async () => {
    const refused = await refusedCommand();
    let heard = 0;
    await rig.whileStopped(async () => {
      heard = rig.bare.deadLetters.length;
      await loseOffsets();
    });
    await refused.expectNotDecidedAgain();
    expect(rig.bare.deadLetters).toHaveLength(heard);
  });

  it('judges anew a refused command that is sent again', async () => {
    const judge = await rig.judgeOfNewWorld();
    const sent = command(judge, 'AdjustCorruption', corrupt('bo'));
    await rig.bare.ask(sent);
    await judge.send('CreateCharacter', peasant('bo'));
    await rig.bare.produce([sent]);
    await eventually(() => expect(repliesTo(sent).map(statusOf)).toEqual([404, 200]), PATIENCE);
  });

  it('turns unready while it cannot reply, and then tells the refusal that it had reached', async () => {
    const judge = await rig.judgeOfNewWorld();
    const sent = command(judge, 'AdjustCorruption', corrupt('bo'));
    await rig.configure('leyline.commands.reply', { 'max.message.bytes': '100' });
    try {
      await rig.bare.produce([sent]);
      await rig.untilReadiness(503, /consumer of Kafka commands/);
      await judge.send('CreateCharacter', peasant('bo'));
    } finally {
      await rig.configure('leyline.commands.reply', { 'max.message.bytes': '1048588' });
    }
    expect((await rig.bare.awaitReplies([sent])).map(statusOf)).toEqual([404]);
    await rig.untilReadiness(200);
  });

  it('lets no command pass after a later one, when a crash has lost its refusal', async () => {
    const judge = await rig.judgeOfNewWorld();
    const repeat = command(judge, 'AdjustCorruption', corrupt('ann'));
    await rig.bare.ask(repeat);
    const early = command(judge, 'AdjustCorruption', corrupt('bo'));
    const late = command(judge, 'CreateCharacter', peasant('bo'));
    await rig.sql(`ALTER TABLE answered_records ADD CONSTRAINT crash CHECK (untold IS NULL) NOT VALID`);
    await rig.bare.produce([repeat, early, late]);
    await eventually(() => repliesTo(late).length > 1, PATIENCE);
    await rig.sql('ALTER TABLE answered_records DROP CONSTRAINT crash');

    const [reply] = await rig.bare.awaitReplies([early]);
    expect(reply.value).toMatchObject({ status: 409, code: 'overtaken' });
    expect(new Set([repeat, late].flatMap(repliesTo).map(statusOf))).toEqual(new Set([200]));
  });

  it('takes over the offsets of Leyline 0.1.0, which kept none in the database', async () => {
    const refused = await refusedCommand();
    await asOfFirstRelease();
    await rig.startApp();
    await eventually(async () => (await rig.sql('SELECT FROM command_partitions')).length > 0, PATIENCE);
    await rig.whileStopped(loseOffsets);
    await refused.expectNotDecidedAgain();
  });

  it('passes over what the topic holds, and says so, if those were gone before the upgrade', async () => {
    const refused = await refusedCommand();
    await asOfFirstRelease();
    await rig.whileStopped(loseOffsets);
    await eventually(async () => (await rig.metric('leyline_unread_commands_total')) > 0, PATIENCE);
    await refused.expectNotDecidedAgain();
  });

  it('counts the commands that expired unread, and forgets the records that are gone', async () => {
    const refused = await refusedCommand();
    await rig.whileStopped(async () => {
      await rig.bare.produce([refused.next(), refused.next()]);
      await rig.bare.admin.deleteTopicRecords({ topic: TOPIC, partitions: [{ partition: 0, offset: '-1' }] });
    });
    await eventually(async () => (await rig.sql('SELECT FROM answered_records')).length === 0, PATIENCE);
    await refused.expectNotDecidedAgain();
    expect(await rig.metric('leyline_unread_commands_total')).toBe(2);
  });

  it('decides the records of a topic that is made anew, at offsets that were answered before', async () => {
    const judge = await rig.judgeOfNewWorld();
    for (const ids of [
      ['a', 'b'],
      ['c', 'd', 'e'],
    ]) {
      // Their clock is behind, so nothing but what they hold tells these records from the old ones.
      const sent = ids.map((id) => ({
        ...command(judge, 'CreateCharacter', peasant(id)),
        timestamp: String(Date.now() - 600_000),
      }));
      await rig.whileStopped(async () => {
        await rig.bare.admin.deleteTopics({ topics: [TOPIC] });
        await eventually(
          () =>
            rig.bare.admin.createTopics({ topics: [{ topic: TOPIC, numPartitions: 2 }] }).then(() => true),
          PATIENCE,
        );
        await eventually(() => rig.bare.produce(sent), PATIENCE);
      });
      expect((await rig.bare.awaitReplies(sent)).map(statusOf)).toEqual(ids.map(() => 200));
    }
  });
}
