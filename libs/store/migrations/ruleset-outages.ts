import type { MigrationInterface, QueryRunner } from 'typeorm';

/** `uptime` and `outages` again, for each ruleset that can be missing while the server runs. */
export class RulesetOutages1798200000130 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE ruleset_uptime (ruleset text PRIMARY KEY, seen bigint NOT NULL) WITH (fillfactor = 10);
      CREATE TABLE ruleset_outages (ruleset text, began bigint NOT NULL, ended bigint, PRIMARY KEY (ruleset, ended));
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE ruleset_outages, ruleset_uptime');
  }
}
