import { runProcess, startApp } from '@leyline/platform';
import { CHRONICLE } from './app.js';

await runProcess((config) => startApp(CHRONICLE, config));
