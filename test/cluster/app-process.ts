import { inRepository } from '../services/repository.js';
import { Service } from '../services/service.js';

/**
 * A built app, in this process's environment, with its log on this process's output. It counts as started
 * at once: an app whose database or broker is down is not ready, and starting it again would not help.
 */
export function appProcess(name: string, env: Record<string, string>): Service {
  const service = new Service({
    name: `The ${name} app`,
    command: process.execPath,
    args: [inRepository('dist/apps', name, 'main.js')],
    options: { env: { ...process.env, ...env } },
    probe: () => Promise.resolve(),
    stopSignal: 'SIGTERM',
    release: () => Promise.resolve(),
  });
  // Whole lines only, so that those of different processes do not run into each other.
  let unfinished = '';
  service.onOutput((text) => {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) console.log(line);
  });
  return service;
}
