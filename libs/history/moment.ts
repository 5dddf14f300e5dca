import {
  Amendments,
  RULES_STREAM,
  stateIn,
  type Entry,
  type Head,
  type Ruleset,
  type Sight,
  type WorldRules,
} from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import type { StandingsScope } from '@leyline/store';

/** A point of a world's history at which it is whole: the story as it was known at `position`, up to `time`. */
export class Moment implements Head {
  readonly position: number;
  readonly time: number;

  constructor(
    private readonly world: KnownWorld,
    { position, time }: Head,
    /** The position at which ids have the meanings that they have in this story. */
    private readonly knownAt = position,
    /** If a correction of it ended at `position`, the way there from where the clock left `time` behind. */
    private readonly scope?: StandingsScope,
  ) {
    [this.position, this.time] = [position, time];
  }

  /** Where the clock left `time` behind, if that is before `position`. */
  get passedAt(): number | undefined {
    return this.scope?.settled;
  }

  async load(streams: readonly string[]): Promise<Entry[]> {
    const { log } = this.world;
    const loader = log.asOf(this.position);
    if (this.passedAt === undefined) return (await loader.load(streams)).map(({ entry }) => entry);
    const states = await loader.statesAt(await loader.standingBy(streams, this.time, this.scope));
    return states.map(({ stream, version, state }) =>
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
