import { WorldSetup, type Head, type Ruleset, type WorldSettings } from '@leyline/kernel';
import { RulesHistory, StagedWorld, type Database, type StoredSeed } from '@leyline/store';
import { Logger } from '@nestjs/common';

/** What a copied history comes to. */
export interface Filled {
  readonly head: Head;
  readonly seeds: readonly StoredSeed[];
  readonly inherited: number;
}

/** A world that lacks only its id. */
export interface Unpublished extends Filled {
  readonly key: number;
  /** Those in force at its head. */
  readonly settings: WorldSettings;
}

const logger = new Logger('History');

export async function discardingOnFailure<T>(staged: StagedWorld, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await staged
      .discard()
      .catch((cause: unknown) => logger.warn(`A later copy will clear this one away: ${String(cause)}`));
    throw error;
  }
}

export async function stage(
  database: Database,
  ruleset: Ruleset,
  settings: WorldSettings,
  fill: (staged: StagedWorld) => Promise<Filled>,
): Promise<Unpublished> {
  const staged = await StagedWorld.begin(database, settings, ruleset);
  return discardingOnFailure(staged, async () => {
    const filled = await fill(staged);
    const rules = await new RulesHistory(new WorldSetup(ruleset, settings), staged.log).at(
      filled.head.position,
    );
    return { ...filled, key: staged.log.world, settings: rules.settings };
  });
}
