import { runProcess } from '@leyline/platform';
import { greeting } from './greeting.js';
import { releaseMemory } from './release-memory.js';
import { startStandalone } from './standalone.js';

await runProcess(async (config) => {
  const app = await startStandalone(config);
  await releaseMemory();
  console.log(await greeting(app));
  return app;
});
