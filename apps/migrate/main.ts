import {
  BadConfiguration,
  createLog,
  loadRulesets,
  openDatabase,
  readConfig,
  requireVariables,
  Worlds,
} from '@leyline/platform';
import { completeSnapshots, unsweptWorlds } from '@leyline/store';

// Every app migrates as it starts. As a step of its own, a migration that fails or a faulty ruleset stops
// a rollout before it begins.
try {
  const config = readConfig(process.env);
  requireVariables('migrate', ['DATABASE_URL'], config);
  const rulesets = await loadRulesets(config);
  const database = await openDatabase(config);
  const log = createLog('migrate', config);
  log.info('The schema is up to date');
  const worlds = new Worlds(database, rulesets);
  for (const id of await unsweptWorlds(database, rulesets.stateVersions)) {
    // The apps make what is missing, and one world's fault is no reason to keep the others on the old version.
    await worlds
      .get(id)
      .then((world) => completeSnapshots(world.log))
      .then(
        () => log.info({ world: id }, 'Its snapshots are up to date'),
        (error: unknown) => log.error({ world: id }, `Its snapshots could not be made: ${String(error)}`),
      );
  }
  await database.close();
} catch (error) {
  console.error(error instanceof BadConfiguration ? `Leyline cannot migrate. ${error.message}` : error);
  process.exitCode = 1;
}
