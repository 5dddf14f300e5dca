import { COMMANDS_TOPIC, type Answer, type CommandRequest } from '@leyline/delivery';
import { checkStorable, Refusal, refuse } from '@leyline/kernel';
import { Config, Doorkeeper, refusalFor } from '@leyline/platform';
import { DatabaseUnavailable } from '@leyline/store';
import { Controller } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { CommandBus } from '@nestjs/cqrs';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { LRUCache } from 'lru-cache';
import { SendCommand } from '../commands/send-command.js';
import { Writers } from '../writer/writers.js';
import { waveLength } from './wave.js';

/** The command stays in the topic, and so do those of its world that follow it. */
const LATER = undefined;
type Outcome = Answer | typeof LATER;

function afterFailure(thrown: unknown): Outcome {
  return thrown instanceof DatabaseUnavailable ? LATER : { refusal: refusalFor(thrown), isDeadLetter: true };
}

@Controller()
export class KafkaCommandsController {
  /** A token that is over its rate is turned away before its role is looked up, so the role is remembered. */
  private readonly judges = new LRUCache<string, true>({ max: 10_000 });

  constructor(
    private readonly doorkeeper: Doorkeeper,
    private readonly bus: CommandBus,
    private readonly config: Config,
    private readonly modules: ModuleRef,
  ) {}

  /** Takes commands of one world, and decides them in order, in as few commits as that allows. */
  @MessagePattern(COMMANDS_TOPIC)
  async answer(@Payload() requests: readonly CommandRequest[]): Promise<Outcome[]> {
    const entrants = await Promise.all(requests.map((request) => this.admit(request).catch(afterFailure)));
    const admitted: { index: number; token: string; command: SendCommand }[] = [];
    const outcomes: Outcome[] = [];
    for (const [index, { token }] of requests.entries()) {
      const entrant = entrants[index];
      if (entrant instanceof SendCommand) admitted.push({ index, token, command: entrant });
      else if ((outcomes[index] = this.paced(token, entrant)) === LATER) break;
    }

    while (admitted.length > 0) {
      const wave = admitted.splice(0, this.nextWave(admitted.map(({ command }) => command)));
      await Promise.all(
        wave.map(async ({ index, token, command }) => {
          outcomes[index] = this.paced(token, await this.send(command).catch(afterFailure));
        }),
      );
      if (wave.some(({ index }) => outcomes[index] === LATER)) break;
    }
    return outcomes;
  }

  private async admit(request: CommandRequest): Promise<SendCommand | Answer> {
    const { world, token, actAs, command, body, idempotencyKey } = request;
    const identity = await this.doorkeeper.identify(token);
    if (identity instanceof Refusal) return { refusal: identity };
    if (identity.caller.role === 'operator') {
      const detail =
        'Kafka keeps what is sent, so the operator key is not taken here. Change it, and use a token.';
      return { refusal: refuse('forbidden', detail), isDeadLetter: true };
    }
    if (identity.caller.role === 'judge') this.judges.set(token, true);
    const visit = checkStorable({ actAs }) ?? (await this.doorkeeper.admit(identity, world, actAs));
    return visit instanceof Refusal
      ? { refusal: visit }
      : new SendCommand(visit, command, body, idempotencyKey);
  }

  /** A Judge's backlog is worked off at the rate allowed. A player's flood is refused, as it would hold up others. */
  private paced(token: string, outcome: Outcome): Outcome {
    const tooFast = outcome && 'refusal' in outcome && outcome.refusal.code === 'too-many-requests';
    return tooFast && this.judges.has(token) ? LATER : outcome;
  }

  /** Nothing may be awaited between this and the sending, or the queue might no longer be empty. */
  private nextWave(commands: readonly SendCommand[]): number {
    const writers = this.modules.get(Writers, { strict: false });
    const idle = commands[0] && writers.of(commands[0].visit.world).waitingSince === undefined;
    return waveLength(commands.slice(0, this.config.LEYLINE_QUEUE_DEPTH), idle === true);
  }

  private async send(command: SendCommand): Promise<Answer> {
    const answer = await this.bus.execute(command);
    if (!(answer instanceof Refusal)) return { status: 'job' in answer ? 202 : 200, body: answer };
    return { refusal: answer, isDeadLetter: !command.visit.world.rules.ruleset.commands.has(command.name) };
  }
}
