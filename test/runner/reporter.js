import { relative } from 'node:path';

/** Ends a run with what was skipped and one line of totals. Under CI=true a skipped test has failed. */
export default class TotalsReporter {
  #config;
  #error;

  constructor(config) {
    this.#config = config;
  }

  onRunComplete(_contexts, { numPassedTests, numFailedTests, testResults }) {
    const skips = testResults.flatMap((spec) => this.#skipsIn(spec));
    const forbidden = process.env.CI === 'true' ? skips.length : 0;
    const brokenSpecs = testResults.filter((spec) => spec.testExecError).length;
    this.#error = forbidden > 0 ? new Error('Tests were skipped under CI=true.') : undefined;

    const totals = [`${numPassedTests} passed`, `${numFailedTests + brokenSpecs + forbidden} failed`];
    if (skips.length > forbidden) totals.push(`${skips.length} skipped`);
    const heading = forbidden > 0 ? 'Skipped, which under CI=true is a failure:' : 'Skipped:';
    const notice = skips.length > 0 ? [heading, ...new Set(skips), ''] : [];
    const print = () => console.log(['', ...notice, totals.join(', ')].join('\n'));

    // Jest prints its own summary after every other reporter, whatever their order.
    if (this.#config.watch || this.#config.watchAll) print();
    else process.once('exit', print);
  }

  getLastError() {
    return this.#error;
  }

  #skipsIn({ testFilePath, testResults }) {
    // Jest also reports as pending the tests that -t leaves out.
    const chosen = new RegExp(this.#config.testNamePattern ?? '', 'i');
    const file = relative(this.#config.rootDir, testFilePath);
    return testResults
      .filter(({ status, fullName }) => ['pending', 'todo'].includes(status) && chosen.test(fullName))
      .map(({ ancestorTitles, title }) => `  ${file}: ${ancestorTitles.join(' › ') || title}`);
  }
}
