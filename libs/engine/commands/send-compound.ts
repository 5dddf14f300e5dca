import { Refusal, type CommandSignature, type EventData } from '@leyline/kernel';
import type { Admission } from '@leyline/platform';
import { Database } from '@leyline/store';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Type } from '@sinclair/typebox';
import { v7 as uuid } from 'uuid';
import { rehearse, REHEARSAL } from '../batch/rehearsal.js';
import { decideCompound, type Compound } from '../compound/compound.js';
import { Writers } from '../writer/writers.js';

export interface CompoundReply {
  readonly result: EventData;
  readonly position: number;
  /** A dry run has none. */
  readonly commandId?: string;
}

/** For a Judge only, whom the sender must have admitted as one: nothing in the reply is withheld. */
export class SendCompound extends Command<CompoundReply | Refusal> {
  constructor(
    readonly admission: Admission,
    readonly compound: Compound,
    readonly options: { readonly dryRun: boolean; readonly idempotencyKey: string | undefined },
  ) {
    super();
  }
}

/** Its body is no JSON, so its sender publishes it under a route of its own, and only the name is used. */
function signatureOf({ name }: Compound): CommandSignature {
  return { name, summary: name, role: 'judge', body: Object, result: Type.Object({}) };
}

@CommandHandler(SendCompound)
export class SendCompoundHandler implements ICommandHandler<SendCompound> {
  constructor(
    private readonly writers: Writers,
    private readonly database: Database,
  ) {}

  async execute({
    admission: { world, caller },
    compound,
    options,
  }: SendCompound): Promise<CompoundReply | Refusal> {
    if (options.dryRun) {
      return rehearse(this.database, world, async (batch) => {
        const { position } = batch.simulation;
        const decided = await decideCompound(batch, compound, REHEARSAL);
        return decided instanceof Refusal ? decided : { result: decided.result, position };
      });
    }
    const outcome = await this.writers.of(world).submit({
      commandId: uuid(),
      call: {
        command: signatureOf(compound),
        body: compound,
        json: compound.digest(),
        rolls: {},
        caller,
        mentions: [],
      },
      key: options.idempotencyKey ?? null,
    });
    if (outcome instanceof Refusal) return outcome;
    const { result, position, commandId } = outcome.entry;
    return { result, position, commandId };
  }
}
