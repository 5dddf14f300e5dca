import { advanceTime, readOrder, Refusal, refuse, showPastTo, showTo, type Sight } from '@leyline/kernel';
import { advanceResult, checkKey, JobTimes, jobView, type KnownWorld } from '@leyline/platform';
import { Signals, type Job } from '@leyline/store';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Accepted } from '../batch/submission.js';
import { EngineMetrics } from '../metrics.js';
import { Writers } from '../writer/writers.js';
import { SendCommand, type Deferred, type Reply } from './send-command.js';

const ADVANCE_EVENTS_SHOWN = 1000;

@CommandHandler(SendCommand)
export class SendCommandHandler implements ICommandHandler<SendCommand> {
  constructor(
    private readonly writers: Writers,
    private readonly signals: Signals,
    private readonly metrics: EngineMetrics,
    private readonly times: JobTimes,
  ) {}

  async execute(command: SendCommand): Promise<Reply | Deferred | Refusal> {
    const started = performance.now();
    // Callers choose the name, so only known ones may become a label.
    const name = command.visit.world.setup.ruleset.commands.has(command.name) ? command.name : 'unknown';
    let outcome = 'error';
    try {
      const answer = await this.answer(command);
      outcome = answer instanceof Refusal ? answer.code : 'accepted';
      return answer;
    } finally {
      this.metrics.answered(name, outcome, (performance.now() - started) / 1000);
    }
  }

  private async answer({
    visit,
    name,
    json,
    idempotencyKey: key,
    commandId: newId,
  }: SendCommand): Promise<Reply | Deferred | Refusal> {
    const deadline = Date.now() + this.times.patience;
    const { world, caller } = visit;
    const order = readOrder(world.setup.ruleset, caller, name, json);
    if (order instanceof Refusal) return order;
    const badKey = checkKey(key);
    if (badKey) return badKey;

    const writer = this.writers.of(world);
    const show = <Shown>(shown: (sight: Sight) => Shown) =>
      showTo(world.setup.ruleset, caller, (streams) => writer.committer.hiddenAmong(streams), shown);
    const outcome = await writer.submit({ commandId: newId, order, json, key: key ?? null });
    if (outcome instanceof Refusal) return outcome;
    if (order.command === advanceTime) return this.advanceReply(world, outcome, deadline);

    const { commandId, firstPosition, position, time, result } = outcome.receipt;
    const events =
      outcome.events ??
      (await world.log.events.read({
        after: firstPosition - 1,
        upTo: position,
        limit: position - firstPosition + 1,
      }));
    const reply = (sight: Sight) => ({
      commandId,
      position,
      time,
      result: sight.at(position).result(order.command, result),
      events: sight.events(events),
    });
    return outcome.events ? show(reply) : showPastTo(world.setup.ruleset, caller, world.log, reply);
  }

  /** Only a Judge can advance time, so nothing here is withheld. */
  private async advanceReply(
    world: KnownWorld,
    accepted: Accepted,
    deadline: number,
  ): Promise<Reply | Deferred | Refusal> {
    const { commandId } = accepted.receipt;
    const doneAtOnce = accepted.job?.state === 'done' ? accepted.job : undefined;
    const job = doneAtOnce ?? (await this.awaitJob(world, commandId, deadline));
    if (job.state === 'running') return { job: jobView(job) };
    if (job.state === 'failed') {
      return refuse(
        'internal-error',
        `The advance failed at time ${job.time}. The operator’s log has the cause.`,
      );
    }
    const { firstPosition, position, time } = job;
    const events =
      (doneAtOnce && accepted.events?.slice(0, ADVANCE_EVENTS_SHOWN)) ??
      (await world.log.events.read({
        after: firstPosition - 1,
        upTo: position,
        commandId,
        limit: ADVANCE_EVENTS_SHOWN,
      }));
    return { commandId, position, time, result: advanceResult(job), events };
  }

  private async awaitJob(world: KnownWorld, id: string, deadline: number): Promise<Job> {
    for (;;) {
      const moved = this.signals.next(
        'appended',
        world.id,
        Math.min(250, Math.max(0, deadline - Date.now())),
      );
      const job = await world.log.job(id);
      if (!job) throw new Error(`The advance ${id} has a receipt and no job.`);
      if (job.state !== 'running' || Date.now() >= deadline) return job;
      await moved;
    }
  }
}
