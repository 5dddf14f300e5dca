import { TestEnvironment } from 'jest-environment-node';

/** Clears away what a spec left running. A shared `afterAll` would do so before the spec's own had run. */
export default class extends TestEnvironment {
  async teardown() {
    await this.global.clearLeftovers?.();
    await super.teardown();
  }
}
