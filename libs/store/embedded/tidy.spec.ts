import { expect, it, jest } from '@jest/globals';
import { dataFolderFor } from '../../../test/services/embedded.js';
import { eventually } from '../../../test/services/index.js';
import { openEmbedded } from './open.js';

it('makes a checkpoint once the write-ahead log is long, and vacuums the tables in turn', async () => {
  const folder = await dataFolderFor({});
  const timers = jest.spyOn(globalThis, 'setInterval');
  const database = await openEmbedded(folder.path);
  const [step] = timers.mock.calls.find(([, ms]) => ms! > 5000 && ms! < 10_000)!;
  const checkpoint = async () =>
    (await database.rows<any>('SELECT checkpoint_lsn::text AS at FROM pg_control_checkpoint()'))[0].at;
  const statements = jest.spyOn(database, 'rows');
  const vacuums = () => statements.mock.calls.flatMap(([text]) => (text.startsWith('VACUUM') ? text : []));
  try {
    const first = await checkpoint();
    step();
    await eventually(() => statements.mock.calls.some(([text]) => text.includes('redo_lsn')));
    expect(await checkpoint()).toBe(first);

    await database.rows(
      `SELECT pg_logical_emit_message(true, 'test', repeat('x', 1 << 20)) FROM generate_series(1, 65)`,
    );
    step();
    await eventually(async () => (await checkpoint()) !== first);
    expect(vacuums().slice(0, 2)).toEqual(['VACUUM timers', 'VACUUM tags']);
  } finally {
    await database.close();
    await folder.remove();
  }
});
