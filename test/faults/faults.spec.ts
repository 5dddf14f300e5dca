import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { describeWith } from '../services/needs.fixture.js';
import { audit, untilNoLag } from './audit.fixture.js';
import { BROKER_FAULTS } from './broker-faults.fixture.js';
import { Chance } from './chance.fixture.js';
import { DATABASE_FAULTS } from './database-faults.fixture.js';
import { FOLLOWER_FAULTS } from './follower-faults.fixture.js';
import { KILLS } from './kills.fixture.js';
import { SCENARIO_TIMEOUT_MS, until, untilRisen } from './patience.fixture.js';
import { adjustment, Play } from './play.fixture.js';
import { RESTORES } from './restores.fixture.js';
import { projectedFrom, readiness, Stack } from './stack.fixture.js';
import { Trial, type Fault } from './trial.fixture.js';
import { Year } from './year.fixture.js';

const SEED = process.env.FAULTS_SEED || 'leyline';
const IS_LONG_RUN = Boolean(process.env.FAULTS_ROUNDS);
const ROUNDS = Number(process.env.FAULTS_ROUNDS || 1);
if (!Number.isInteger(ROUNDS) || ROUNDS < 1 || ROUNDS > 100)
  throw new Error('FAULTS_ROUNDS must be a whole number from 1 to 100.');

const chance = new Chance(SEED);
// Those that send the whole log round again come first, while it is short. Later rounds are shuffled.
const FAULTS = [...BROKER_FAULTS, ...RESTORES, ...KILLS, ...DATABASE_FAULTS, ...FOLLOWER_FAULTS].filter(
  ({ slow }) => IS_LONG_RUN || !slow,
);

describeWith(['postgres', 'kafka'], `the separate apps under faults, with the seed ${SEED}`, () => {
  const stack = new Stack();
  const plays: Play[] = [];
  const report: string[] = [];
  let undisturbed: string[];
  let trial: Trial | undefined;

  beforeAll(async () => {
    await stack.start(['command', 'relay', 'projector', 'query', 'chronicle']);
    plays.push(new Play(stack.site, chance));
    undisturbed = await (await Year.prepare(plays[0])).begin().events();
  }, SCENARIO_TIMEOUT_MS);

  afterEach(() => trial?.clearUp(), SCENARIO_TIMEOUT_MS);

  afterAll(async () => {
    await stack.stop();
    if (IS_LONG_RUN) process.stdout.write(`${report.join('\n')}\n`);
  }, SCENARIO_TIMEOUT_MS);

  /** The log can stand in for Kafka, and would hide a consumer that never came back. */
  async function untilWhole({ play, busy }: Trial): Promise<void> {
    await untilRisen(async () => {
      const fed = await projectedFrom('kafka', stack.app('projector'));
      await play.send(busy[0], 'AdjustCorruption', adjustment());
      return fed;
    });
    for (const app of stack.apps()) await until(async () => expect(await readiness(app)).toBe(200));
  }

  async function survive(fault: Fault, round: number): Promise<void> {
    const play = new Play(stack.site, chance.for(round).for(fault.name));
    trial = new Trial(stack, play);
    await trial.begin();
    await fault.strike(trial);
    const lifted = performance.now();
    await play.stop();
    await trial.expectYearsToGive(undisturbed, fault);
    await untilNoLag(stack);
    const seconds = ((performance.now() - lifted) / 1000).toFixed(1);
    await audit(stack, fault.reachesBack ? [...plays, play] : [play]);
    await untilWhole(trial);

    plays.push(play);
    const counts = (['acknowledged', 'refused', 'unknown'] as const).map(
      (each) => `${play.ledger.count(each)} ${each}`,
    );
    report.push(`${round}. ${fault.name}: ${counts.join(', ')}; no lag after ${seconds} s`);
  }

  for (let round = 1; round <= ROUNDS; round++) {
    for (const fault of round === 1 ? FAULTS : chance.for(round).shuffled(FAULTS))
      it(`round ${round}: ${fault.name}`, () => survive(fault, round), SCENARIO_TIMEOUT_MS);
  }

  it(
    'ends with every world whole, by its own account too',
    async () => {
      await untilNoLag(stack);
      await stack.witness.catchUp();
      for (const play of plays) {
        for (const world of play.worlds) {
          const events = stack.witness.events.get(world).length;
          expect(await play.ways(world, 'chronicle')[0].get('/history/verify')).toMatchObject({
            ok: true,
            events,
            problems: [],
          });
        }
      }
      report.push(
        `${[...stack.witness.events.values()].flat().length} events in ${stack.witness.events.size} worlds`,
      );
    },
    SCENARIO_TIMEOUT_MS,
  );
});
