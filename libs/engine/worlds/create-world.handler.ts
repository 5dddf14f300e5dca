import { randomBytes } from 'node:crypto';
import {
  Abort,
  idFromName,
  invalidField,
  NewWorld,
  OPERATOR,
  quote,
  readStorable,
  Refusal,
  refuse,
  seedCommitment,
  settingsFor,
  WorldCreated,
  WorldSetup,
  type Ruleset,
} from '@leyline/kernel';
import { KeyedReplies, Rulesets, worldView, type KeyedRequest, type WorldView } from '@leyline/platform';
import {
  beginIncarnation,
  currentEpoch,
  Database,
  insertWorld,
  newId,
  Signals,
  WorldLog,
  type StoredSeed,
  type Sql,
} from '@leyline/store';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { NO_CACHE } from '../pending/aggregate-cache.js';
import { PendingCommit } from '../pending/pending-commit.js';
import { newSeed } from '../dice/seeds.js';

export class CreateWorld extends Command<WorldView | Refusal> {
  constructor(
    readonly json: unknown,
    readonly keyed?: KeyedRequest,
  ) {
    super();
  }
}

export function worldExists(id: string): Refusal {
  return refuse('already-exists', `There is already a world ${quote(id)}. Choose another id.`);
}

@CommandHandler(CreateWorld)
export class CreateWorldHandler implements ICommandHandler<CreateWorld> {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly rulesets: Rulesets,
    private readonly replies: KeyedReplies,
  ) {}

  async execute({ json, keyed }: CreateWorld): Promise<WorldView | Refusal> {
    const choices = readStorable(NewWorld, json);
    if (choices instanceof Refusal) return choices;
    const ruleset = this.rulesets.get(choices.ruleset);
    if (!ruleset) return invalidField('ruleset', `must be one of ${[...this.rulesets.keys()].join(', ')}`);
    if (choices.id === undefined && choices.name === undefined)
      return invalidField('id', 'or name is required');
    const settings = settingsFor(ruleset, choices);
    if (settings instanceof Refusal) return settings;

    const created = await this.replies.once<WorldView>(keyed, (keep) =>
      this.database.transaction(async (sql) => {
        for (let suffix = ''; ; suffix = `-${randomBytes(3).toString('hex')}`) {
          const id = choices.id ?? idFromName(settings.name, 'world', suffix);
          const key = await insertWorld(sql, id, settings, ruleset.stateVersion);
          if (key !== undefined) {
            const incarnation = await beginIncarnation(sql, key);
            const seed = newSeed(1, Math.max((await currentEpoch(sql)).current, incarnation), choices.seed);
            await begin(sql, key, new WorldSetup(ruleset, settings), seed);
            const view = worldView({ id, incarnation }, settings, { position: 1, time: 0 });
            await keep(sql, view);
            return view;
          }
          if (choices.id !== undefined) throw new Abort(worldExists(id));
        }
      }),
    );
    this.signals.send('appended', created.id);
    return created;
  }
}

async function begin(sql: Sql, key: number, setup: WorldSetup<Ruleset>, seed: StoredSeed): Promise<void> {
  const log = new WorldLog(sql, key, setup.ruleset);
  const pending = new PendingCommit(
    setup,
    log,
    { ...(await log.head()), seed, job: null, commandId: null },
    NO_CACHE,
  );
  const created = WorldCreated({
    ...setup.firstSettings,
    seedCommitment: seedCommitment(seed.seed, seed.salt),
  });
  await pending.run(() => pending.simulation.announce(created, { commandId: newId(), actor: OPERATOR.id }));
  await log.append({ ...pending.commit(), seeds: [seed] });
}
