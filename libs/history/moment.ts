import {
  Amendments,
  RULES_STREAM,
  stateIn,
  Windows,
  type Entry,
  type Head,
  type Ruleset,
  type Sight,
  type Window,
  type WorldRules,
} from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { StoredArchive, type WorldLog } from '@leyline/store';

/** Each stream as the events that stand at a position leave it at a time. */
export function windowsAt(log: WorldLog, head: Head, streams: readonly string[]): Promise<Window[]> {
  const archive = new StoredArchive(log, head);
  return new Windows(log.ruleset, archive).of(streams, head.time + 1, head.time);
}

/** A point of a world's history at which it is whole: the story as it was known at `position`, up to `time`. */
export class Moment implements Head {
  readonly position: number;
  readonly time: number;

  constructor(
    private readonly world: KnownWorld,
    { position, time }: Head,
    /** The position at which ids have the meanings that they have in this story. */
    private readonly knownAt = position,
    /** Where the clock left `time` behind, if that is before `position`, where a correction of it ended. */
    readonly passedAt?: number,
  ) {
    [this.position, this.time] = [position, time];
  }

  async load(streams: readonly string[]): Promise<Entry[]> {
    const { log } = this.world;
    if (this.passedAt === undefined)
      return (await log.load(streams, this.position)).map(({ entry }) => entry);
    return (await windowsAt(log, this, streams)).map(({ before: { stream, version, state } }) =>
      log.ruleset.modelOf(stream).entry(stream, version, state),
    );
  }

  async rules(): Promise<WorldRules<Ruleset>> {
    if (this.passedAt === undefined) return this.world.rules.at(this.position);
    const [amendments] = await this.load([RULES_STREAM]);
    return this.world.setup.rulesWith(stateIn(Amendments, amendments));
  }

  /** What a sight shows of it. */
  through(sight: Sight): Sight {
    return sight.at(this.knownAt);
  }
}
