import {
  BadConfiguration,
  createLog,
  loadRulesets,
  openDatabase,
  readConfig,
  requireVariables,
} from '@leyline/platform';

// Every app migrates as it starts. As a step of its own, a migration that fails or a faulty ruleset stops
// a rollout before it begins.
try {
  const config = readConfig(process.env);
  requireVariables('migrate', ['DATABASE_URL'], config);
  await loadRulesets(config);
  const database = await openDatabase(config);
  await database.close();
  createLog('migrate', config).info('The schema is up to date');
} catch (error) {
  console.error(error instanceof BadConfiguration ? `Leyline cannot migrate. ${error.message}` : error);
  process.exitCode = 1;
}
