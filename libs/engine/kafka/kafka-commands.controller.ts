import { COMMANDS_TOPIC, type Answer, type CommandRequest } from '@leyline/delivery';
import { checkStorable, isJudge, Refusal, refuse } from '@leyline/kernel';
import { Config, AccessControl, refusalFor } from '@leyline/platform';
import { DatabaseUnavailable, WorldGone } from '@leyline/store';
import { Controller } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { CommandBus } from '@nestjs/cqrs';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { SendCommand } from '../commands/send-command.js';
import { Writers } from '../writer/writers.js';
import { overtaken } from './overtaken.js';
import { waveLength } from './wave.js';

/** The command stays in the topic, and so do those of its world that follow it. */
const LATER = undefined;
type Outcome = Answer | typeof LATER;

/** After this long, what has been decided is told before the rest is. */
const TURN_MS = 1000;

const OVERTAKEN = refuse(
  'overtaken',
  'This command was refused just before a crash, which lost the reason. If you still want it, send it again.',
);

function afterFailure(thrown: unknown): Outcome {
  if (thrown instanceof DatabaseUnavailable) return LATER;
  return { refusal: refusalFor(thrown), isDeadLetter: !(thrown instanceof WorldGone) };
}

@Controller()
export class KafkaCommandsController {
  constructor(
    private readonly accessControl: AccessControl,
    private readonly bus: CommandBus,
    private readonly config: Config,
    private readonly modules: ModuleRef,
  ) {}

  /** Takes commands of one world, and decides them in order, in as few commits as that allows. */
  @MessagePattern(COMMANDS_TOPIC)
  async answer(@Payload() requests: readonly CommandRequest[]): Promise<Outcome[]> {
    const requesters = await Promise.all(requests.map((request) => this.admit(request).catch(afterFailure)));
    if (requesters.includes(LATER)) return [];
    const refused = await overtaken(requesters.filter((each) => each instanceof SendCommand)).catch(
      (thrown: unknown) => {
        if (thrown instanceof DatabaseUnavailable) return LATER;
        throw thrown;
      },
    );
    if (refused === LATER) return [];
    const admitted: { index: number; command: SendCommand }[] = [];
    const outcomes: Outcome[] = [];
    for (const [index, requester] of requesters.entries()) {
      if (!(requester instanceof SendCommand)) outcomes[index] = requester;
      else if (refused.has(requester)) outcomes[index] = { refusal: OVERTAKEN };
      else admitted.push({ index, command: requester });
    }

    const deadline = Date.now() + TURN_MS;
    while (admitted.length > 0 && Date.now() < deadline) {
      const wave = admitted.splice(0, this.nextWave(admitted.map(({ command }) => command)));
      await Promise.all(
        wave.map(async ({ index, command }) => {
          outcomes[index] = await this.send(command).catch(afterFailure);
        }),
      );
      if (wave.some(({ index }) => outcomes[index] === LATER)) break;
    }
    return outcomes;
  }

  private async admit(request: CommandRequest): Promise<SendCommand | Answer> {
    const { world, token, actAs, command, body, idempotencyKey, commandId, sentAt } = request;
    const identity = await this.accessControl.recognise(token);
    if (identity instanceof Refusal) return { refusal: identity };
    if (identity.caller.role === 'operator') {
      const detail =
        'Kafka keeps what is sent, so the operator key is not taken here. Change it, and use a token.';
      return { refusal: refuse('forbidden', detail), isDeadLetter: true };
    }
    // The rate goes by when commands were sent, so that a backlog is no flood. A Judge has none: slowing one
    // down would only hold up the records behind.
    const second = `${identity.caller.id} ${Math.floor(sentAt / 1000)}`;
    const tooFast = isJudge(identity.caller) ? undefined : await this.accessControl.count(second);
    if (tooFast) return { refusal: tooFast };
    const admission = checkStorable({ actAs }) ?? (await this.accessControl.admit(identity, world, actAs));
    return admission instanceof Refusal
      ? { refusal: admission }
      : new SendCommand(admission, command, body, idempotencyKey, commandId);
  }

  /** Nothing may be awaited between this and the sending, or the queue might no longer be empty. */
  private nextWave(commands: readonly SendCommand[]): number {
    const writers = this.modules.get(Writers, { strict: false });
    const idle = commands[0] && writers.of(commands[0].admission.world).isIdle;
    return waveLength(commands.slice(0, this.config.LEYLINE_QUEUE_DEPTH), idle === true);
  }

  private async send(command: SendCommand): Promise<Outcome> {
    const answer = await this.bus.execute(command);
    if (!(answer instanceof Refusal)) return { status: 'job' in answer ? 202 : 200, body: answer };
    // The queue is full of what came over HTTP. A Judge's commands keep their order until there is room.
    if (answer.code === 'too-many-requests' && isJudge(command.admission.caller)) return LATER;
    return {
      refusal: answer,
      isDeadLetter: !command.admission.world.setup.ruleset.commands.has(command.name),
    };
  }
}
