import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { games, type Play } from '../../libs/rulesets/random-play.fixture.js';
import type { Api } from '../api/api.fixture.js';
import { giving, retcon } from '../api/history.fixture.js';
import { serve } from '../api/serve.fixture.js';
import { startPostgres } from '../services/index.js';

/** Plays a clocked world at random, with an undo, a new seed, an amendment and a retcon, and says what a later version must find in it. */
async function play(api: Api, played: Play, folder: string) {
  const { id } = played.ruleset;
  const world = await api.createWorld({ id, ruleset: id, pacing: 'clocked' });
  const judge = await world.as('judge');
  const samples = fc.sample(games(played, 100), { seed: 1, numRuns: 10 });
  const [steps] = samples.sort((a, b) => b.length - a.length);
  const [opening] = steps;
  const { commandId } = await judge.send(opening.name, opening.body, { 'idempotency-key': 'opening' });
  for (const { name, body } of steps.slice(1, played.opening.length)) await judge.send(name, body);
  const mistake = await judge.send('AdvanceTime', { by: { months: 2 } });
  await judge.send('UndoCommand', { commandId: mistake.commandId, reason: 'Too far' });
  await judge.send('RevealSeed');
  const short = await judge.send('AdvanceTime', { by: { days: 1 } });
  await judge.send('AmendRules', { options: { judgeOnly: [] }, reason: 'A house rule' });
  for (const { name, body } of steps.slice(played.opening.length)) await judge.attempt(name, body);
  await retcon(judge, giving(short, { by: { days: 2 } }));

  writeFileSync(join(folder, `${id}.ndjson.gz`), gzipSync(await judge.get('/history/export')));
  const { position, time } = await judge.get();
  const characters = (await judge.read('/characters')).items;
  return { id, position, time, token: judge.api.secret, opening: { ...opening, commandId }, characters };
}

export async function record(folder: string): Promise<void> {
  mkdirSync(folder);
  const postgres = await startPostgres();
  const served = await serve({ DATABASE_URL: postgres.url });
  const worlds = [];
  for (const played of PLAYS) worlds.push(await play(served.api, played, folder));
  await served.stop();
  const dump = execFileSync(postgres.bin('pg_dump'), ['--no-owner', postgres.url], { maxBuffer: 2 ** 28 });
  // A psql from before August 2025 does not know these two lines.
  writeFileSync(
    join(folder, 'database.sql.gz'),
    gzipSync(String(dump).replace(/^\\(un)?restrict .*\n/gm, '')),
  );
  writeFileSync(join(folder, 'worlds.json.gz'), gzipSync(JSON.stringify(worlds)));
  await postgres.stop();
}
