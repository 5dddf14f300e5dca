import Sequencer from '@jest/test-sequencer';

const LONGEST = /test[\\/](faults[\\/]faults|package[\\/]install)\.spec/;

/** A clean clone has no timings to sort by, and the workers end together only if the longest specs start first. */
export default class extends Sequencer {
  async sort(specs) {
    const sorted = await super.sort(specs);
    return sorted.toSorted((a, b) => LONGEST.test(b.path) - LONGEST.test(a.path));
  }
}
