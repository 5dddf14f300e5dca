import type { Precedent } from '../decision/precedent.js';
import { Unloaded } from '../decision/states.js';
import type { Die } from '../dice.js';
import { grouped } from '../grouped.js';
import { idIn, kindIn, type Kind } from '../kind.js';
import type { WorldEvent } from '../model/event.js';
import type { Numbered } from '../model/rule-context.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import type { Decision, PastEvent } from './decision.js';
import type { IdleDie } from './idle-dice.js';
import { keptDice, type TrackedStream } from './tracked-stream.js';
import type { TrackedStreams } from './tracked-streams.js';

/** A die, an id or a number of the old story. Its key says what it was for. */
export interface KeptValue {
  readonly key: string;
  readonly isOfActivity: boolean;
  readonly die?: Die;
  readonly id?: string;
  readonly numbered?: Numbered;
}

/** By key, in the order of the old story. */
export type Spares = ReadonlyMap<string, readonly KeptValue[]>;

const keyOf = (sort: 'die' | 'id' | 'number', of: string, purpose: string, activityId: unknown) =>
  JSON.stringify([sort, of, purpose, activityId]);

/** A command finds only what it threw itself. Timers and activities, which have no fixed turn, share theirs. */
const spareKey = (key: string, rank: string | undefined, activityId: unknown) =>
  rank === undefined || activityId !== undefined ? key : `${key} ${rank}`;

function asSpare({ die, event: { stream, data }, rank }: IdleDie): KeptValue {
  const key = spareKey(keyOf('die', stream, die.purpose, data.activityId), rank, data.activityId);
  return { key, isOfActivity: data.activityId !== undefined, die };
}

function diceOf(event: WorldEvent): KeptValue[] {
  const { activityId } = event.data;
  const isOfActivity = activityId !== undefined;
  return keptDice(event).map((die) => ({
    key: keyOf('die', event.stream, die.purpose, activityId),
    isOfActivity,
    die,
  }));
}

function numberedBy({ event, before, after }: PastEvent, ruleset: Ruleset): Numbered[] {
  const model = ruleset.modelOf(event.stream);
  const held = model.numbered(before);
  return model
    .numbered(after)
    .filter(({ series, number }) => !held.some((each) => each.series === series && each.number === number));
}

function keptValuesIn(past: PastEvent, ruleset: Ruleset): KeptValue[] {
  const { stream, data } = past.event;
  const isOfActivity = data.activityId !== undefined;
  return [
    ...diceOf(past.event),
    ...(past.before
      ? []
      : [{ key: keyOf('id', kindIn(stream), '', data.activityId), isOfActivity, id: idIn(stream) }]),
    ...numberedBy(past, ruleset).map((numbered) => ({
      key: keyOf('number', stream, numbered.series, data.activityId),
      isOfActivity,
      numbered,
    })),
  ];
}

/** Asks for all the rest of a stream, where `Unloaded` asks for the present second. */
export class Unfinished extends Unloaded {}

/**
 * Keeps the old story's dice, ids and numbers for the new. A decision that is made again finds its own. A timer may
 * fire at another time, as another decision; which of the old ones are then spare shows only at the end, so a retcon
 * that lacked some runs again, with `spares`.
 */
export class KeptValues {
  /** The streams for which a decision threw a die that it had not thrown before. */
  readonly shortOfDice = new Set<string>();
  private readonly own = new Map<Decision, Spares>();
  private readonly used = new Set<KeptValue>();
  private readonly lacking = new Set<string>();
  private readonly issued = new Set<string>();

  constructor(
    private readonly ruleset: Ruleset,
    private readonly trackedStreams: TrackedStreams,
    private readonly spares: Spares,
  ) {}

  /** For one try at a decision. Nothing is used up until `keep` is called. */
  for(decision: Decision): Precedent & { keep(): void } {
    const [used, lacking, issued] = [new Set<KeptValue>(), new Set<string>(), new Set<string>()];
    const { shortOfDice } = this;
    const first = (among: Spares, key: string, fits?: (keptValue: KeptValue) => boolean) => {
      const found = among
        .get(key)
        ?.find((each) => !used.has(each) && !this.used.has(each) && (fits?.(each) ?? true));
      if (found) used.add(found);
      return found;
    };
    const own = (key: string, fits?: (keptValue: KeptValue) => boolean) =>
      first(this.ownOf(decision), key, fits);
    const spare = (key: string, activityId: string | undefined, fits?: (keptValue: KeptValue) => boolean) => {
      const { timer, rank } = decision.note;
      const wanted = spareKey(key, timer === undefined ? rank : undefined, activityId);
      const found = first(this.spares, wanted, fits);
      if (!found) lacking.add(wanted);
      return found;
    };

    return {
      die(stream, purpose, sides, activityId) {
        const key = keyOf('die', stream, purpose, activityId);
        const kept = own(key);
        if (!kept) shortOfDice.add(stream);
        const { die } = kept ?? spare(key, activityId, (each) => each.die?.sides === sides) ?? {};
        return die?.sides === sides ? die : undefined;
      },
      id: ({ name }: Kind, activityId) => {
        const key = keyOf('id', name, '', activityId);
        const isFree = ({ id }: KeptValue) => !this.trackedStreams.get(`${name}/${id ?? ''}`)?.state;
        // A command whose id has been taken is refused. A timer cannot be, and takes another.
        const mayRefuse = decision.note.timer === undefined && activityId === undefined;
        return (own(key, mayRefuse ? undefined : isFree) ?? spare(key, activityId, isFree))?.id;
      },
      isReserved: (stream) =>
        this.whole(stream).events.some(
          ({ before, decision: creator }) => !before && creator.replacement?.entry !== null,
        ),
      number: (stream, next, activityId) => {
        const key = keyOf('number', stream, next.series, activityId);
        const name = (number: number) => JSON.stringify([stream, next.series, number]);
        const isFree = (number = 0) => !issued.has(name(number)) && !this.issued.has(name(number));
        const fits = ({ numbered }: KeptValue) => isFree(numbered?.number);
        const isSame = (each: KeptValue) => fits(each) && each.numbered?.what === next.what;
        // A corrected command may make something else, which is still the thing that later commands name.
        const kept =
          own(key, isSame) ?? (decision.replacement && own(key, fits)) ?? spare(key, activityId, isSame);
        const number = kept?.numbered?.number ?? this.unreserved(stream, next, isFree);
        issued.add(name(number));
        return number;
      },
      keep: () => {
        for (const keptValue of used) this.used.add(keptValue);
        for (const key of lacking) this.lacking.add(key);
        for (const name of issued) this.issued.add(name);
      },
    };
  }

  /** What the next run should have, if one is called for. */
  sparesAmong(takenBack: readonly Decision[], idle: readonly IdleDie[]): Spares | undefined {
    if (this.lacking.size === 0) return undefined;
    const unused = takenBack.flatMap((decision) =>
      [...this.ownOf(decision).values()]
        .flat()
        .filter((each) => !this.used.has(each) && (each.isOfActivity || decision.note.timer !== undefined)),
    );
    const spares = grouped([...unused, ...idle.map(asSpare)], ({ key }) => key);
    const hasMore = (key: string) => (spares.get(key)?.length ?? 0) > (this.spares.get(key)?.length ?? 0);
    return [...this.lacking].some(hasMore) ? spares : undefined;
  }

  private ownOf(decision: Decision): Spares {
    let own = this.own.get(decision);
    if (!own) {
      const past = decision.past.toSorted((a, b) => a.event.position - b.event.position);
      own = new Map([
        ...grouped(decision.formerEvents.flatMap(diceOf), ({ key }) => key),
        ...grouped(
          past.flatMap((each) => keptValuesIn(each, this.ruleset)),
          ({ key }) => key,
        ),
      ]);
      this.own.set(decision, own);
    }
    return own;
  }

  /** No number of the old story comes to mean something else, even if what had it never comes to be. */
  private unreserved(
    stream: string,
    { series, number }: Numbered,
    isFree: (number: number) => boolean,
  ): number {
    const old = this.whole(stream).events.flatMap((past) => numberedBy(past, this.ruleset));
    const reserved = new Set(old.flatMap((each) => (each.series === series ? each.number : [])));
    let free = number;
    while (reserved.has(free) || !isFree(free)) free++;
    return free;
  }

  private whole(stream: string): TrackedStream {
    const tracked = this.trackedStreams.get(stream);
    if (!tracked || tracked.horizon < Infinity) throw new Unfinished([stream]);
    return tracked;
  }
}
