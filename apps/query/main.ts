import { runProcess, startApp } from '@leyline/platform';
import { QUERY } from './app.js';

await runProcess((config) => startApp(QUERY, config));
