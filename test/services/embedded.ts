import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseThread } from '../../libs/store/embedded/database-thread.js';
import { tempFolder, type TempFolder } from './temp-folder.js';
import { Template } from './template.js';

/** Past `initdb`, which takes seconds, and with no tables yet. */
const emptyDatabase = new Template(async (folder) => {
  await (await DatabaseThread.start(folder)).close();
  rmSync(join(folder, 'reserve'), { force: true });
});

/** For a standalone app with these variables. A spec of the very first start names a folder of its own. */
export async function dataFolderFor(env: Record<string, string>): Promise<TempFolder> {
  const folder = tempFolder('standalone');
  if (!env.DATABASE_URL && !env.LEYLINE_DATA_DIR) await emptyDatabase.fill(folder.path);
  return folder;
}
