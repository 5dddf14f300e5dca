import { relative, sep } from 'node:path';
import Sequencer from '@jest/test-sequencer';

/** From the longest specs to the shortest, which are beside the sources. */
const ORDER = [
  /^test\/(faults\/faults|package\/install|kafka\/commands|e2e\/separate-apps)\.spec/,
  /^test\/(?!api\/)/,
  /^test\//,
  /^/,
];

function rank({ path, context }) {
  const name = relative(context.config.rootDir, path).replaceAll(sep, '/');
  return ORDER.findIndex((pattern) => pattern.test(name));
}

/** A clean clone has no timings to sort by, and the workers end together only if the longest specs start first. */
export default class extends Sequencer {
  async sort(specs) {
    return (await super.sort(specs)).toSorted((a, b) => rank(a) - rank(b));
  }
}
