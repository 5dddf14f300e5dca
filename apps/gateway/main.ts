import { runProcess } from '@leyline/platform';
import { startGateway } from './gateway.js';

await runProcess(startGateway);
