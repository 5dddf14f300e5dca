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
import type { PendingCommit } from '../pending/pending-commit.js';

/** A world in its writer's hands, for the steps of one compound command. Each step sees those before it. */
export class UnitOfWork {
  /** The log as it was before the first step. */
  readonly past: StreamLoader;
  private timeline: Promise<(position: number) => WorldRules> | undefined;

  constructor(
    private readonly pending: PendingCommit,
    private readonly origin: Origin,
  ) {
    this.past = pending.log.asOf(pending.simulation.position);
  }

  /** Those in force. */
  get rules(): WorldRules<Ruleset> {
    return this.pending.simulation.rules;
  }

  /** The rules at each position of `past`. */
  pastRules(): Promise<(position: number) => WorldRules> {
    const { setup, log, simulation } = this.pending;
    return (this.timeline ??= new RulesHistory(setup, log).during(0, simulation.position));
  }

  /** The undos and retcons of `past`. */
  corrections(): Promise<Corrections> {
    return this.pending.log.events.corrections(this.pending.simulation.position);
  }

  /** Call it between steps, to let other work run. */
  pause(): Promise<void> {
    return this.pending.log.pause();
  }

  load(streams: readonly string[]): Promise<void> {
    return this.pending.load(streams);
  }

  /** Of an aggregate that has been loaded. */
  state<State extends Entity>(kind: Kind<State>, id: string): State | undefined {
    return stateIn(kind, this.pending.simulation.entry(streamOf(kind, id)));
  }

  /** As of before the first step. */
  taggedWith(tags: readonly string[]): Promise<StreamTag[]> {
    return this.pending.log.taggedWith(tags);
  }

  /** By id, or for a kind with an alias by its name too. */
  named<State extends Entity>(kind: Kind<State>, name: string): Promise<State | undefined> {
    const { pending, origin } = this;
    return pending.run(() => pending.simulation.act(origin, (world) => world.named(kind, name)));
  }

  /** Decides one of the ruleset's commands. */
  async send(call: CommandCall): Promise<Refusal | undefined> {
    const { pending, origin } = this;
    const decided = await pending.run(() => pending.simulation.decide(call, origin));
    return decided instanceof Refusal ? decided : undefined;
  }

  /** On an aggregate that has been loaded. */
  record(kind: Kind, id: string, fact: NewEvent): void {
    this.pending.simulation.act(this.origin, (world) => world.record(kind, id, fact));
  }
}
