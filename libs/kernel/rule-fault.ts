/** A mistake in a ruleset's own code. The message is for its author: it may hold a secret. */
export class RuleFault extends Error {
  constructor(
    readonly ruleset: string,
    message: string,
    cause?: unknown,
  ) {
    super(`In the ${ruleset} ruleset: ${message}`, { cause });
    // The log shows one stack, and the cause's leads to the line at fault.
    if (cause instanceof Error) this.stack = `${this.message}\n${cause.stack ?? ''}`;
  }
}
