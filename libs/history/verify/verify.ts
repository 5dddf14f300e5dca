import {
  diceIn,
  falseDice,
  falselyKept,
  isRecord,
  isThrown,
  keptFromIn,
  oneOf,
  seededDice,
  type WorldEvent,
} from '@leyline/kernel';
import { asJson, tasksIn, type Admission, type KnownWorld, type Positioned } from '@leyline/platform';
import { catalogueFaults, strayViews } from '@leyline/read-models';
import { isIntact, parsedEvent } from '@leyline/store';
import { Type, type Static } from '@sinclair/typebox';
import { LogCheck } from './log-check.js';
import { streamFaults } from './stream-check.js';

const MOST_PROBLEMS = 100;

const Finding = Type.Object({
  code: oneOf([
    'event-altered',
    'log-broken',
    'false-die',
    'cannot-replay',
    'snapshot-differs',
    'index-differs',
    'read-model-differs',
  ]),
  position: Type.Optional(Type.Integer()),
  stream: Type.Optional(Type.String()),
  detail: Type.String(),
});
type Finding = Static<typeof Finding>;

export const Verification = Type.Object(
  {
    ok: Type.Boolean(),
    events: Type.Integer(),
    dice: Type.Integer({
      description:
        'How many were checked against the seed: all but those that the Judge gave, that a retcon kept, or whose seed an export withheld',
    }),
    problems: Type.Array(Finding, { description: `The first ${MOST_PROBLEMS}` }),
  },
  { title: 'Verification' },
);
export type Verification = Static<typeof Verification>;

async function verifyEvents({ log, inherited }: KnownWorld, head: number): Promise<Omit<Verification, 'ok'>> {
  const check = new LogCheck(log.ruleset, await log.seeds(), inherited);
  const found = { events: 0, dice: 0, problems: new Array<Finding>() };
  const report = (code: Finding['code'], { position, stream }: WorldEvent, what: string) => {
    if (found.problems.length < MOST_PROBLEMS)
      found.problems.push({ code, position, stream, detail: `At position ${position}, ${what}.` });
  };

  for await (const stored of log.events.stored(head)) {
    const page = stored.map((each) => ({ event: parsedEvent(each), intact: isIntact(each) }));
    const keptFrom = page.flatMap(({ event }) => (isRecord(event.data) ? keptFromIn(event.data) : []));
    const sources = await log.events.at(keptFrom.filter((position) => position > 0 && position <= head));
    for (const { event, intact } of page) {
      found.events++;
      if (!intact) report('event-altered', event, 'the event is not as it was stored');
      const fault = check.next(event);
      if (fault) report('log-broken', event, fault);
      if (!isRecord(event.data)) continue;
      for (const from of keptFromIn(event.data)) {
        const source = sources.get(from);
        for (const { purpose, face } of falselyKept(event, from, isRecord(source?.data) ? source : undefined))
          report(
            'false-die',
            event,
            `the ${purpose} die shows ${face}, which was not thrown at position ${from}`,
          );
      }
      const { seed } = check;
      if (!seed) continue;
      found.dice += diceIn(event.data).filter(isThrown).length;
      for (const { purpose, face } of falseDice(event, seededDice(seed.seed))) {
        report('false-die', event, `the ${purpose} die shows ${face}, which the seed does not give`);
      }
    }
  }
  if (check.position < head) {
    found.problems.push({
      code: 'log-broken',
      position: head,
      detail: `The events end at ${check.position}, short of ${head}.`,
    });
  }
  return found;
}

/** Checks the log by itself, then everything that is derived from it, in bounded memory and without holding up play. */
async function verify({ world }: Admission): Promise<Positioned<Verification>> {
  const { position: head } = await world.log.head();
  const { events, dice, problems } = await verifyEvents(world, head);
  for await (const streams of world.log.streams()) {
    if (problems.length >= MOST_PROBLEMS) break;
    // Nothing can be derived from an event that is malformed.
    const broken = new Set(problems.filter(({ code }) => code === 'log-broken').map(({ stream }) => stream));
    problems.push(
      ...(await streamFaults(
        world,
        streams.filter((stream) => !broken.has(stream)),
      )),
    );
  }
  for (const stream of await strayViews(world)) {
    problems.push({
      code: 'read-model-differs',
      stream,
      detail: 'It has no events. Rebuild the read model.',
    });
  }
  for (const stream of await catalogueFaults(world)) {
    problems.push({
      code: 'read-model-differs',
      stream,
      detail: 'It differs from the ruleset’s. Rebuild the read model.',
    });
  }
  const body = { ok: problems.length === 0, events, dice, problems: problems.slice(0, MOST_PROBLEMS) };
  return { position: head, body };
}

const task = tasksIn('libs/history/verify/verify.js');

export const readVerification = task('verify', asJson<object>(verify));
