import {
  Refusal,
  stateIn,
  streamOf,
  type Corrections,
  type Entity,
  type NewEvent,
  type Kind,
  type CommandCall,
  type Origin,
  type Ruleset,
  type WorldRules,
} from '@leyline/kernel';
import { RulesHistory, type StreamLoader, type StreamTag } from '@leyline/store';
import type { Batch } from '../batch/batch.js';

/** A world in its writer's hands, for the steps of one compound command. Each step sees those before it. */
export class UnitOfWork {
  /** The log as it was before the first step. */
  readonly past: StreamLoader;
  private timeline: Promise<(position: number) => WorldRules> | undefined;

  constructor(
    private readonly batch: Batch,
    private readonly origin: Origin,
  ) {
    this.past = batch.log.asOf(batch.simulation.position);
  }

  /** Those in force. */
  get rules(): WorldRules<Ruleset> {
    return this.batch.simulation.rules;
  }

  /** The rules at each position of `past`. */
  pastRules(): Promise<(position: number) => WorldRules> {
    const { setup, log, simulation } = this.batch;
    return (this.timeline ??= new RulesHistory(setup, log).during(0, simulation.position));
  }

  /** The undos and retcons of `past`. */
  corrections(): Promise<Corrections> {
    return this.batch.log.events.corrections(this.batch.simulation.position);
  }

  /** Call it between steps, to let other work run. */
  pause(): Promise<void> {
    return this.batch.log.pause();
  }

  load(streams: readonly string[]): Promise<void> {
    return this.batch.load(streams);
  }

  /** Of an aggregate that has been loaded. */
  state<State extends Entity>(kind: Kind<State>, id: string): State | undefined {
    return stateIn(kind, this.batch.simulation.entry(streamOf(kind, id)));
  }

  /** As of before the first step. */
  taggedWith(tags: readonly string[]): Promise<StreamTag[]> {
    return this.batch.log.taggedWith(tags);
  }

  /** By id, or for a kind with an alias by its name too. */
  named<State extends Entity>(kind: Kind<State>, name: string): Promise<State | undefined> {
    const { batch, origin } = this;
    return batch.run(() => batch.simulation.act(origin, (world) => world.named(kind, name)));
  }

  /** Decides one of the ruleset's commands. */
  async send(call: CommandCall): Promise<Refusal | undefined> {
    const { batch, origin } = this;
    const decided = await batch.run(() => batch.simulation.decide(call, origin));
    return decided instanceof Refusal ? decided : undefined;
  }

  /** On an aggregate that has been loaded. */
  record(kind: Kind, id: string, fact: NewEvent): void {
    this.batch.simulation.act(this.origin, (world) => world.record(kind, id, fact));
  }
}
