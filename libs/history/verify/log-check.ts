import {
  ID_PATTERN,
  idIn,
  isRecord,
  kindIn,
  seedCommitment,
  WORLD_STREAM,
  type Ruleset,
  type WorldEvent,
} from '@leyline/kernel';
import type { Seed } from '@leyline/store';
import type { TSchema } from '@sinclair/typebox';
import { TypeCompiler, type TypeCheck } from '@sinclair/typebox/compiler';
import { ClockCheck } from './clock-check.js';

const compiled = new WeakMap<TSchema, TypeCheck<TSchema>>();

/** What is wrong with a value by its schema, if anything. */
export function schemaViolation(schema: TSchema, value: unknown): string | undefined {
  const check = compiled.get(schema) ?? TypeCompiler.Compile(schema);
  compiled.set(schema, check);
  const error = check.Check(value) ? undefined : check.Errors(value).First();
  return error && `${error.path.slice(1).replaceAll('/', '.') || 'it'} is wrong (${error.message})`;
}

/** What an event commits the dice after it to, if it starts a new seed. */
export function commitmentIn({ stream, data }: WorldEvent): unknown {
  return stream === WORLD_STREAM && isRecord(data) ? data.seedCommitment : undefined;
}

/** Holds a log to its own rules, event by event: no gap, time in order, each event well formed, each seed as committed to. */
export class LogCheck {
  position = 0;
  /** Whether the last event ended its command. */
  isWhole = true;
  /** That of the last event's dice, unless it was withheld. */
  seed: Seed | undefined;
  private readonly seeds: ReadonlyMap<number, Seed>;
  private readonly clock = new ClockCheck();

  /** Up to the position `inherited`, a seed may be lacking: it is another world's secret. */
  constructor(
    private readonly ruleset: Ruleset,
    seeds: readonly Seed[],
    private readonly inherited: number,
  ) {
    this.seeds = new Map(seeds.map((seed) => [seed.firstPosition, seed]));
  }

  get time(): number {
    return this.clock.time;
  }

  /** The fault of the next event, if it has one. */
  next(event: WorldEvent): string | undefined {
    const formFault = this.formFault(event);
    const clockFault = formFault === undefined ? this.clock.next(event) : undefined;
    const fault = this.orderFault(event) ?? formFault ?? clockFault ?? this.seedFault(event);
    if (commitmentIn(event) !== undefined) this.seed = this.seeds.get(event.position);
    [this.position, this.isWhole] = [event.position, event.last];
    return fault;
  }

  private orderFault({ position }: WorldEvent): string | undefined {
    if (position === this.position + 1) return undefined;
    return `position ${position} follows ${this.position}, so events are missing or out of order`;
  }

  private formFault(event: WorldEvent): string | undefined {
    const { stream, type } = event;
    const model = this.ruleset.models.get(kindIn(stream));
    const isNamed =
      model?.kind.name === WORLD_STREAM
        ? stream === WORLD_STREAM
        : stream.includes('/') && ID_PATTERN.test(idIn(stream));
    if (!model || !isNamed) return `the ${this.ruleset.id} ruleset has no such stream`;
    const definition = model.events.find((each) => each.type === type);
    if (!definition) return `a ${model.kind.name} has no event of that type, unless in a newer Leyline`;
    if (event.schemaVersion < 1 || event.schemaVersion > definition.schemaVersion) {
      return `${type} has no schema version ${event.schemaVersion}, unless in a newer Leyline`;
    }
    const fault = isRecord(event.data)
      ? schemaViolation(definition.schema, this.ruleset.upcast(event).data)
      : 'it is no object';
    return fault && `in the data of ${type}, ${fault}`;
  }

  private seedFault(event: WorldEvent): string | undefined {
    const seed = this.seeds.get(event.position);
    if (!seed && event.position <= this.inherited) return undefined;
    if ((seed && seedCommitment(seed.seed, seed.salt)) === commitmentIn(event)) return undefined;
    return 'the seed that starts here is not the one that the log commits to';
  }
}
