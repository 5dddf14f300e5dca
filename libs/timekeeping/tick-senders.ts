import { SendCommand } from '@leyline/engine';
import { advanceTime, OPERATOR, Refusal, refuse, type Tick } from '@leyline/kernel';
import { Config, OperatorKey, Problem, Worlds } from '@leyline/platform';
import type { StoredClock } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Value } from '@sinclair/typebox/value';

/** Past the 5 s after which an advance answers that it is under way. */
const ANSWER_WITHIN_MS = 10_000;

const PROBE_WITHIN_MS = 1000;

type TickedWorld = Pick<StoredClock, 'id'>;

/** Takes an advance to the engine. The timekeeper never appends. */
export abstract class TickSender {
  abstract advance(world: TickedWorld, command: Tick): Promise<Refusal | undefined>;
  abstract reachesEngine(): Promise<boolean>;
}

@Injectable()
export class InProcessTickSender implements TickSender {
  constructor(
    private readonly bus: CommandBus,
    private readonly worlds: Worlds,
  ) {}

  reachesEngine(): Promise<boolean> {
    return Promise.resolve(true);
  }

  async advance({ id }: TickedWorld, command: Tick): Promise<Refusal | undefined> {
    const world = await this.worlds.find(id);
    if (!world) return undefined;
    const answer = await this.bus.execute(
      new SendCommand({ world, caller: OPERATOR }, advanceTime.name, command),
    );
    return answer instanceof Refusal ? answer : undefined;
  }
}

@Injectable()
export class HttpTickSender implements TickSender {
  constructor(
    private readonly config: Config,
    private readonly operatorKey: OperatorKey,
  ) {}

  reachesEngine(): Promise<boolean> {
    const probes = (this.config.LEYLINE_COMMAND_URLS ?? []).map((url) =>
      fetch(`${url}/health/live`, { signal: AbortSignal.timeout(PROBE_WITHIN_MS) }).then((response) =>
        response.text(),
      ),
    );
    return Promise.any(probes).then(
      () => true,
      () => false,
    );
  }

  /** Tries each address in turn: an advance that arrives twice counts once. */
  async advance({ id }: TickedWorld, command: Tick): Promise<Refusal | undefined> {
    let refusal = refuse('unavailable', 'No address in LEYLINE_COMMAND_URLS answers.');
    for (const url of this.config.LEYLINE_COMMAND_URLS ?? []) {
      const answer: unknown = await fetch(`${url}/v1/worlds/${id}/commands/${advanceTime.name}`, {
        method: 'POST',
        headers: { authorization: this.operatorKey.authorization },
        body: JSON.stringify(command),
        signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
      })
        .then((response) => response.json())
        .catch(() => undefined);
      if (answer === undefined) continue;
      if (!Value.Check(Problem, answer)) return undefined;
      refusal = refuse(answer.code, answer.detail);
      // In an upgrade, only the newer instances can write to some worlds.
      if (answer.status < 500) break;
    }
    return refusal;
  }
}
