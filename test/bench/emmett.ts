import { randomUUID } from 'node:crypto';
import { CommandHandler, type Event } from '@event-driven-io/emmett';
import { getPostgreSQLEventStore, type PostgresEventStore } from '@event-driven-io/emmett-postgresql';
import {
  idIn,
  OPERATOR,
  readCall,
  Refusal,
  seededDice,
  Simulation,
  type Entity,
  type EventData,
  type Ruleset,
  type WorldEvent,
  type WorldSetup,
} from '@leyline/kernel';
import type { Send } from './bench.js';

type PeerEvent = Event<string, { time: number; schemaVersion: number; data: EventData }>;

interface Folded {
  readonly version: number;
  readonly state: Entity | undefined;
}

function forPeer({ type, time, schemaVersion, data }: WorldEvent): PeerEvent {
  return { type, data: { time, schemaVersion, data } };
}

/** Emmett's command handler and default pool, with a stream for each character, running Leyline's own rules. */
export class Emmett {
  private readonly store: PostgresEventStore;

  constructor(
    url: string,
    private readonly setup: WorldSetup<Ruleset>,
  ) {
    this.store = getPostgreSQLEventStore(url);
  }

  async migrate(): Promise<this> {
    await this.store.schema.migrate();
    return this;
  }

  sender(world: string): Send {
    const { setup } = this;
    const dice = seededDice(world);
    return async (name, body) => {
      const order = readCall(setup.ruleset, OPERATOR, name, body);
      if (order instanceof Refusal) return order.code;
      const own = `character/${String(body.character ?? body.id)}`;
      let refusal: string | undefined;
      // Its default of three retries would give up under contention.
      const retry = {
        onVersionConflict: { retries: 10_000, minTimeout: 5, maxTimeout: 100, factor: 1.5, randomize: true },
      };
      await CommandHandler<Folded, PeerEvent>({ ...this.folding(own), retry })(
        this.store,
        `${world}:${own}`,
        (folded) => {
          const entry = (stream: string) => {
            const { version, state } = stream === own ? folded : { version: 0, state: undefined };
            return setup.ruleset.modelOf(stream).entry(stream, version, state);
          };
          const simulation = new Simulation(
            { setup, dice },
            { entry, tagged: () => [] },
            { position: 0, time: 0 },
            new Date().toISOString(),
          );
          const decided = simulation.decide(order, { commandId: randomUUID(), actor: OPERATOR.id });
          refusal = decided instanceof Refusal ? decided.code : undefined;
          return simulation.events.map(forPeer);
        },
      );
      return refusal;
    };
  }

  async append(stream: string, events: readonly WorldEvent[]): Promise<void> {
    await this.store.appendToStream(stream, events.map(forPeer));
  }

  /** Returns how many events it folded. */
  async replay(stream: string): Promise<number> {
    return (await this.store.aggregateStream<Folded, PeerEvent>(stream, this.folding(stream))).state.version;
  }

  close(): Promise<void> {
    return this.store.close();
  }

  private folding(stream: string) {
    const [model, id] = [this.setup.ruleset.modelOf(stream), idIn(stream)];
    return {
      initialState: (): Folded => ({ version: 0, state: undefined }),
      evolve: (
        { version, state }: Folded,
        { type, data: { time, schemaVersion, data } }: PeerEvent,
      ): Folded => ({
        version: version + 1,
        state: model.evolve(state, id, { type, schemaVersion, data }, time),
      }),
    };
  }
}
