import { runProcess, startApp } from '@leyline/platform';
import { COMMAND } from './app.js';

await runProcess((config) => startApp(COMMAND, config));
