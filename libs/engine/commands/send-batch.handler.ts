import { invalidField, readBody, readCall, Refusal, refuse, showPastTo, type Sight } from '@leyline/kernel';
import { checkKey, isPassing, problemOf, refusalFor, type Admission } from '@leyline/platform';
import { CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { v7 as uuid } from 'uuid';
import type { Accepted, Group, Submission } from '../batch/submission.js';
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

/** One command of a batch, and what has become of it. */
interface Item {
  readonly name: string;
  /** Absent if it was refused as it was read. */
  readonly submission?: Submission;
  /** One that may be long comes back as a reply already. */
  answer?: Accepted | Reply | Deferred | Refusal;
}

function readItem({ admission, limit, keyPrefix }: SendBatch, json: unknown, index: number): Item {
  const given = readBody(BatchCommand, json, `commands.${index}`);
  if (given instanceof Refusal) return { name: '', answer: given };
  const { command: name, body = {}, idempotencyKey = keyPrefix && `${keyPrefix}/${index}` } = given;
  if (limit && index >= limit.count) return { name, answer: limit.refusal };
  const call = readCall(admission.world.setup.ruleset, admission.caller, name, body);
  if (call instanceof Refusal) return { name, answer: call };
  const badKey = checkKey(idempotencyKey, `commands.${index}.idempotencyKey`);
  if (badKey) return { name, answer: badKey };
  return {
    name,
    submission: { commandId: uuid(), call, key: idempotencyKey ?? null, decider: deciderOf(name) },
  };
}

function mayBeLong({ decider }: Submission): boolean {
  return decider.goesOn === true || decider.apart !== undefined;
}

function checkAtomic({ submission, answer }: Item, index: number): Refusal | undefined {
  if (!submission) return answer instanceof Refusal ? answer : undefined;
  if (!mayBeLong(submission) && !submission.decider.standsAlone) return undefined;
  const why = `cannot be ${submission.call.command.name} in an atomic batch, since that needs commits of its own`;
  return invalidField(`commands.${index}.command`, why);
}

function refusedAt(index: number, { code, detail, extras }: Refusal): Refusal {
  return refuse(code, detail, { ...extras, index });
}

/** What keeps the commands after an answer from being decided, since they would overtake it. */
function obstacleIn(answer: Item['answer']): Refusal | undefined {
  if (answer instanceof Refusal) return isPassing(answer) ? answer : undefined;
  return answer && 'job' in answer && !('entry' in answer) ? NOT_REACHED : undefined;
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
    const sentAlone = new Set<Item>();
    const refusal = await (request.atomic
      ? this.decideTogether(admission, items)
      : this.decideInOrder(admission, items, sentAlone));

    const seconds = (performance.now() - started) / 1000;
    for (const item of items) {
      const answer = refusal ?? item.answer;
      const outcome = answer instanceof Refusal ? answer.code : 'accepted';
      if (!sentAlone.has(item)) this.metrics.answered(admission.world, item.name, outcome, seconds);
    }
    return refusal ?? this.reply(admission, items, request.events === true);
  }

  private async decideTogether({ world }: Admission, items: readonly Item[]): Promise<Refusal | undefined> {
    for (const [index, item] of items.entries()) {
      const refusal = checkAtomic(item, index);
      if (refusal) return refusedAt(index, refusal);
    }
    const group: Group = items.flatMap(({ submission }) => submission ?? []);
    const verdicts = await this.writers.of(world).submitAll([group]);
    if (verdicts instanceof Refusal) return verdicts;
    const [verdict = []] = verdicts;
    if ('thrown' in verdict) return refusalFor(verdict.thrown);
    if ('refusal' in verdict) return refusedAt(verdict.index, verdict.refusal);
    for (const [index, item] of items.entries()) item.answer = verdict[index];
    return undefined;
  }

  /** A command that may be long goes the way of a single one, and those after it wait for its end. */
  private async decideInOrder(
    admission: Admission,
    items: readonly Item[],
    sentAlone: Set<Item>,
  ): Promise<undefined> {
    const runs: Item[][] = [];
    let open: Item[] | undefined;
    for (const item of items) {
      if (!item.submission) continue;
      if (mayBeLong(item.submission)) {
        runs.push([item]);
        open = undefined;
      } else if (open) open.push(item);
      else runs.push((open = [item]));
    }

    let obstacle: Refusal | undefined;
    for (const run of runs) {
      const [first] = run;
      if (obstacle) for (const item of run) item.answer = obstacle;
      else if (first?.submission && mayBeLong(first.submission)) {
        sentAlone.add(first);
        first.answer = await this.sendAlone(admission, first.submission);
      } else await this.submit(admission, run);
      obstacle ??= obstacleIn(run.at(-1)?.answer);
    }
    return undefined;
  }

  private sendAlone(
    admission: Admission,
    { call, key, commandId }: Submission,
  ): Promise<Reply | Deferred | Refusal> {
    const command = new SendCommand(admission, call.command.name, call.json, key ?? undefined, commandId);
    return this.bus.execute(command).catch(refusalFor);
  }

  private async submit({ world }: Admission, run: readonly Item[]): Promise<void> {
    const groups = run.map(({ submission }) => (submission ? [submission] : []));
    const verdicts = await this.writers.of(world).submitAll(groups);
    for (const [index, item] of run.entries()) {
      const verdict = verdicts instanceof Refusal ? { refusal: verdicts } : (verdicts[index] ?? []);
      if ('thrown' in verdict) item.answer = refusalFor(verdict.thrown);
      else item.answer = 'refusal' in verdict ? verdict.refusal : verdict[0];
    }
  }

  private async reply(
    { world, caller }: Admission,
    items: readonly Item[],
    withEvents: boolean,
  ): Promise<BatchReply> {
    const { log, setup } = world;
    const repeats = items.flatMap(({ answer }) =>
      withEvents && answer && 'entry' in answer && !answer.events ? answer.entry : [],
    );
    const eventsOf = await eventsOfAll(log, repeats);

    function shown(sight: Sight, { name, submission, answer }: Item): BatchItem {
      if (answer instanceof Refusal) return problemOf(answer);
      if (!answer || !submission) throw new Error(`${name} has no answer.`);
      let reply: Reply;
      if ('entry' in answer) {
        const events = withEvents ? (answer.events ?? eventsOf(answer.entry)) : [];
        reply = replyOf(sight, submission.call.command, answer.entry, events);
      } else if ('job' in answer) return { status: 202, job: answer.job };
      else reply = answer;
      const { commandId, position, time, result, events } = reply;
      return { status: 200, commandId, position, time, result, events: withEvents ? events : undefined };
    }

    // An undo may have come between two of its commits, so it is shown as the past is.
    const replies = await showPastTo(setup.ruleset, caller, log, (sight) =>
      items.map((item) => shown(sight, item)),
    );
    const positions = replies.flatMap((item) => ('position' in item ? item.position : []));
    const position = positions.length > 0 ? Math.max(...positions) : (await log.head()).position;
    return { position, items: replies };
  }
}
