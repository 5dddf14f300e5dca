import {
  notFound,
  readCall,
  Refusal,
  refuse,
  showPastTo,
  showTo,
  type Caller,
  type CommandSignature,
  type JournalEntry,
  type Sight,
} from '@leyline/kernel';
import {
  advanceResult,
  checkKey,
  Jobs,
  JobTimes,
  jobView,
  type JobKind,
  type JobRequest,
  type KnownWorld,
} from '@leyline/platform';
import { Signals, type Job } from '@leyline/store';
import type { OnApplicationBootstrap } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { inheritedAdvance } from '../advance/inherited.js';
import type { Accepted } from '../pending/submission.js';
import { EngineMetrics } from '../metrics.js';
import { Writers } from '../writer/writers.js';
import { DECIDERS, deciderOf } from './deciders.js';
import { recordApart } from './record-apart.js';
import { eventsOf, replyOf } from './replies.js';
import { EVENTS_SHOWN, SendCommand, type Deferred, type Reply } from './send-command.js';

@CommandHandler(SendCommand)
export class SendCommandHandler implements ICommandHandler<SendCommand>, OnApplicationBootstrap {
  /** By the name of the command. */
  private readonly jobKinds = new Map(
    [...DECIDERS].flatMap(([name, { apart }]): [string, JobKind<Reply>][] => {
      if (apart?.job === undefined) return [];
      const run: JobKind<Reply>['run'] = (request, { signal }) => this.sendApart(name, request, signal);
      return [[name, { name: apart.job, stopsWhenLeft: false, run }]];
    }),
  );

  constructor(
    private readonly writers: Writers,
    private readonly signals: Signals,
    private readonly metrics: EngineMetrics,
    private readonly jobs: Jobs,
    private readonly times: JobTimes,
  ) {}

  onApplicationBootstrap(): void {
    for (const kind of this.jobKinds.values()) this.jobs.register(kind);
  }

  async execute(command: SendCommand): Promise<Reply | Deferred | Refusal> {
    const started = performance.now();
    let outcome = 'error';
    try {
      const answer = await this.answer(command);
      outcome = answer instanceof Refusal ? answer.code : 'accepted';
      return answer;
    } finally {
      this.metrics.answered(
        command.admission.world,
        command.name,
        outcome,
        (performance.now() - started) / 1000,
      );
    }
  }

  private async answer({
    admission,
    name,
    json,
    idempotencyKey: key,
    commandId,
  }: SendCommand): Promise<Reply | Deferred | Refusal> {
    const deadline = Date.now() + this.times.patience;
    const { world, caller } = admission;
    const call = readCall(world.setup.ruleset, caller, name, json);
    if (call instanceof Refusal) return call;
    const badKey = checkKey(key);
    if (badKey) return badKey;

    const decider = deciderOf(name);
    if (decider.apart) {
      const [kind, request] = [this.jobKinds.get(name), { id: commandId, world, caller, body: json, key }];
      return kind ? this.jobs.answer(kind, request) : this.sendApart(name, request);
    }
    const outcome = await this.writers.of(world).submit({ commandId, call, key: key ?? null, decider });
    if (outcome instanceof Refusal) return outcome;
    return decider.goesOn
      ? this.advanceReply(world, outcome, deadline)
      : this.reply(world, caller, call.command, outcome);
  }

  private async sendApart(
    name: string,
    { id, world, caller, body, key }: JobRequest,
    signal?: AbortSignal,
  ): Promise<Reply | Refusal> {
    const command = world.setup.ruleset.commands.get(name);
    if (!command) return notFound('command', name);
    const request = { id, name, body, key: key ?? null };
    const outcome = await this.writers.runApart(recordApart, { world, caller }, request, signal);
    return outcome instanceof Refusal ? outcome : this.reply(world, caller, command, outcome, EVENTS_SHOWN);
  }

  private async reply(
    world: KnownWorld,
    caller: Caller,
    command: CommandSignature,
    accepted: Accepted,
    mostEvents = Infinity,
  ): Promise<Reply> {
    const { entry } = accepted;
    const events = accepted.events ?? (await eventsOf(world.log, entry, mostEvents));
    const reply = (sight: Sight) => replyOf(sight, command, entry, events);
    const { ruleset } = world.setup;
    const { committer } = this.writers.of(world);
    return accepted.events
      ? showTo(ruleset, caller, (streams) => committer.hiddenAmong(streams), reply)
      : showPastTo(ruleset, caller, world.log, reply);
  }

  /** Only a Judge can advance time, so nothing here is withheld. */
  private async advanceReply(
    world: KnownWorld,
    accepted: Accepted,
    deadline: number,
  ): Promise<Reply | Deferred | Refusal> {
    const { commandId } = accepted.entry;
    const doneAtOnce = accepted.job?.state === 'done' ? accepted.job : undefined;
    const job = doneAtOnce ?? (await this.awaitJob(world, accepted.entry, deadline));
    if (job.state === 'running') return { job: jobView(job) };
    if (job.state === 'failed') {
      return refuse(
        'internal-error',
        `The advance failed at time ${job.time}. The operator’s log has the cause.`,
      );
    }
    const { firstPosition, position, time } = job;
    const events =
      (doneAtOnce && accepted.events?.slice(0, EVENTS_SHOWN)) ??
      (await world.log.events.read({
        after: firstPosition - 1,
        upTo: position,
        commandId,
        limit: EVENTS_SHOWN,
      }));
    return { commandId, position, time, result: advanceResult(job), events };
  }

  private async awaitJob(world: KnownWorld, entry: JournalEntry, deadline: number): Promise<Job> {
    if (entry.firstPosition <= world.inherited) return inheritedAdvance(world, entry);
    for (;;) {
      const moved = this.signals.next(
        'appended',
        world.id,
        Math.min(250, Math.max(0, deadline - Date.now())),
      );
      const job = await world.log.job(entry.commandId);
      if (!job) await world.log.head(); // Throws if it went with its world.
      if (!job) throw new Error(`The advance ${entry.commandId} is in the journal, and has no job.`);
      if (job.state !== 'running' || Date.now() >= deadline) return job;
      await moved;
    }
  }
}
