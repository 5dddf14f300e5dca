import type { Sql } from '@leyline/store';

/** A database's real time, which from now on moves only when it is told to. */
export class RealTime {
  now = Date.now();

  constructor(private readonly sql: Sql) {}

  /** As while a timekeeper runs. */
  pass(seconds: number): Promise<void> {
    return this.move(seconds, `UPDATE uptime SET seen = ${this.now + seconds * 1000}`);
  }

  /** With no word of it to `uptime`: an outage, or a server's clock that is set back. */
  jump(seconds: number): Promise<void> {
    return this.move(seconds, 'NULL');
  }

  private async move(seconds: number, alongside: string): Promise<void> {
    this.now += seconds * 1000;
    await this.sql.rows(`DO $do$ BEGIN
      CREATE TABLE IF NOT EXISTS told_time AS SELECT 0::bigint AS told;
      IF (SELECT told FROM told_time) = 0 THEN
        CREATE OR REPLACE FUNCTION leyline_clock() RETURNS bigint LANGUAGE sql STABLE AS 'SELECT told FROM told_time';
      END IF;
      UPDATE told_time SET told = ${this.now};
      ${alongside};
    END $do$`);
  }
}
