import {
  invalidField,
  isRecord,
  readBody,
  readCall,
  Refusal,
  refuse,
  showPastTo,
  type Sight,
} from '@leyline/kernel';
import { checkKey, isPassing, problemOf, refusalFor, type Admission } from '@leyline/platform';
import { newId } from '@leyline/store';
import { CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Accepted, Submission } from '../pending/submission.js';
import { EngineMetrics } from '../metrics.js';
import { Writers } from '../writer/writers.js';
import { deciderOf } from './deciders.js';
import { eventsOfAll, replyOf } from './replies.js';
import { BatchCommand, SendBatch, type BatchItem, type BatchReply } from './send-batch.js';
import { SendCommand, type Deferred, type Reply } from './send-command.js';

const NOT_REACHED = refuse(
  'not-reached',
  'An earlier command of the batch has become a job, so this one was not decided. Send it again once that has ended.',
);

/** The items after so many events have none. One command may have thousands, and a batch may repeat it by its key. */
const EVENTS_A_REPLY = 10_000;

/** One that may be long comes back as a reply already. */
type Answer = Accepted | Reply | Deferred | Refusal;

/** A command of a batch, as it was read. */
type Item = Submission | Refusal;

function readItem({ admission, limit, keyPrefix }: SendBatch, json: unknown, index: number): Item {
  if (limit && index >= limit.count) return limit.refusal;
  const given = readBody(BatchCommand, json, `commands.${index}`);
  if (given instanceof Refusal) return given;
  const { command: name, body = {}, idempotencyKey: key = keyPrefix && `${keyPrefix}/${index}` } = given;
  const call = readCall(admission.world.setup.ruleset, admission.caller, name, body);
  if (call instanceof Refusal) return call;
  const badKey = checkKey(key, `commands.${index}.idempotencyKey`);
  return badKey ?? { commandId: newId(), call, key: key ?? null, decider: deciderOf(name) };
}

function isSubmission(item: Item): item is Submission {
  return !(item instanceof Refusal);
}

function mayBeLong({ decider }: Submission): boolean {
  return decider.goesOn === true || decider.apart !== undefined;
}

/** Commands that can be queued together. One that may be long is a run by itself, so that the next waits for its end. */
function runsOf(submissions: readonly Submission[]): [Submission, ...Submission[]][] {
  const runs: [Submission, ...Submission[]][] = [];
  for (const submission of submissions) {
    const run = runs.at(-1);
    if (run && !mayBeLong(run[0]) && !mayBeLong(submission)) run.push(submission);
    else runs.push([submission]);
  }
  return runs;
}

function checkAtomic(item: Item, index: number): Refusal | undefined {
  if (item instanceof Refusal) return item;
  if (!mayBeLong(item) && !item.decider.standsAlone) return undefined;
  const why = `cannot be ${item.call.command.name} in an atomic batch, since that needs commits of its own`;
  return invalidField(`commands.${index}.command`, why);
}

function refusedAt(index: number, { code, detail, extras }: Refusal): Refusal {
  return refuse(code, detail, { ...extras, index });
}

/** What keeps the commands after an answer from being decided, since they would overtake it. */
function obstacleIn(answer: Answer | undefined): Refusal | undefined {
  if (answer instanceof Refusal) return isPassing(answer) ? answer : undefined;
  return answer && 'job' in answer && !('entry' in answer) ? NOT_REACHED : undefined;
}

function eventCountOf(answer: Answer): number {
  if ('entry' in answer) return answer.entry.position - answer.entry.firstPosition + 1;
  return 'events' in answer ? answer.events.length : 0;
}

@CommandHandler(SendBatch)
export class SendBatchHandler implements ICommandHandler<SendBatch> {
  constructor(
    private readonly writers: Writers,
    private readonly metrics: EngineMetrics,
    private readonly bus: CommandBus,
  ) {}

  async execute(batch: SendBatch): Promise<BatchReply | Refusal> {
    const { admission, request } = batch;
    const started = performance.now();
    const items = request.commands.map((json, index) => readItem(batch, json, index));
    const decided = await (request.atomic
      ? this.decideTogether(admission, items)
      : this.decideInOrder(admission, items.filter(isSubmission)));

    const seconds = (performance.now() - started) / 1000;
    let next = 0;
    const answers = items.map((item, index) => {
      const answer = decided instanceof Refusal ? decided : isSubmission(item) ? decided[next++] : item;
      if (!answer) throw new Error(`The command ${index} of a batch has no answer.`);
      const given = request.commands[index];
      // What went the way of a single command was counted there.
      const isCounted = !request.atomic && isSubmission(item) && mayBeLong(item);
      const outcome = answer instanceof Refusal ? answer.code : 'accepted';
      const name = isRecord(given) && typeof given.command === 'string' ? given.command : '';
      if (!isCounted) this.metrics.answered(admission.world, name, outcome, seconds);
      return { item, answer };
    });
    return decided instanceof Refusal
      ? decided
      : this.reply(admission, answers, request.events ? EVENTS_A_REPLY : 0);
  }

  private async decideTogether(
    { world }: Admission,
    items: readonly Item[],
  ): Promise<readonly Answer[] | Refusal> {
    for (const [index, item] of items.entries()) {
      const refusal = checkAtomic(item, index);
      if (refusal) return refusedAt(index, refusal);
    }
    const verdicts = await this.writers.of(world).submitAll([items.filter(isSubmission)]);
    if (verdicts instanceof Refusal) return verdicts;
    const [verdict = []] = verdicts;
    if ('thrown' in verdict) return refusalFor(verdict.thrown);
    return 'refusal' in verdict ? refusedAt(verdict.index, verdict.refusal) : verdict;
  }

  private async decideInOrder(admission: Admission, submissions: readonly Submission[]): Promise<Answer[]> {
    const answers: Answer[] = [];
    for (const run of runsOf(submissions)) {
      const obstacle = obstacleIn(answers.at(-1));
      if (obstacle) return answers.concat(submissions.slice(answers.length).map(() => obstacle));
      if (mayBeLong(run[0])) answers.push(await this.sendAlone(admission, run[0]));
      else answers.push(...(await this.submit(admission, run)));
    }
    return answers;
  }

  private sendAlone(admission: Admission, { call, key, commandId }: Submission): Promise<Answer> {
    const command = new SendCommand(admission, call.command.name, call.json, key ?? undefined, commandId);
    return this.bus.execute(command).catch(refusalFor);
  }

  private async submit({ world }: Admission, run: readonly Submission[]): Promise<Answer[]> {
    const verdicts = await this.writers.of(world).submitAll(run.map((submission) => [submission]));
    if (verdicts instanceof Refusal) return run.map(() => verdicts);
    return verdicts.flatMap((verdict) => {
      if ('thrown' in verdict) return refusalFor(verdict.thrown);
      return 'refusal' in verdict ? verdict.refusal : verdict;
    });
  }

  private async reply(
    { world, caller }: Admission,
    answers: readonly { readonly item: Item; readonly answer: Answer }[],
    mostEvents: number,
  ): Promise<BatchReply> {
    const { log, setup } = world;
    let eventsLeft = mostEvents;
    const withEvents = answers.map(({ answer }) => {
      const hasRoom = eventsLeft > 0;
      eventsLeft -= eventCountOf(answer);
      return hasRoom;
    });
    const repeats = answers.flatMap(({ answer }, index) =>
      withEvents[index] && 'entry' in answer && !answer.events ? answer.entry : [],
    );
    const eventsOf = await eventsOfAll(log, repeats);

    function shown(sight: Sight, item: Item, answer: Answer, hasEvents = false): BatchItem {
      if (item instanceof Refusal) return problemOf(item);
      if (answer instanceof Refusal) return problemOf(answer);
      let reply: Reply;
      if ('entry' in answer) {
        const events = hasEvents ? (answer.events ?? eventsOf(answer.entry)) : [];
        reply = replyOf(sight, item.call.command, answer.entry, events);
      } else if ('job' in answer) return { status: 202, job: answer.job };
      else reply = answer;
      const { commandId, position, time, result, events } = reply;
      return { status: 200, commandId, position, time, result, events: hasEvents ? events : undefined };
    }

    // An undo may have come between two of its commits, so it is shown as the past is.
    const items = await showPastTo(setup.ruleset, caller, log, (sight) =>
      answers.map(({ item, answer }, index) => shown(sight, item, answer, withEvents[index])),
    );
    const positions = items.flatMap((item) => ('position' in item ? item.position : []));
    const position = positions.length > 0 ? Math.max(...positions) : (await log.head()).position;
    return { position, items };
  }
}
