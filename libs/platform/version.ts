import { createRequire } from 'node:module';

const load: (name: string) => { version: string } = createRequire(import.meta.url);

export const VERSION = load('leyline/package.json').version;
