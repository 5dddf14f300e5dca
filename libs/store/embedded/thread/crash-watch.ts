import type { Extension, PGlite } from '@electric-sql/pglite';
import type { EmscriptenOptions } from './file-system.js';

/** The status with which PostgreSQL leaves its main loop at an ordinary error. */
const STATEMENT_FAILED = 100;

/**
 * PGlite ignores a crash of PostgreSQL and calls its main loop again, for ever and without yielding.
 * This extension makes the statement fail instead.
 */
export class CrashWatch implements Extension {
  readonly name = 'crash watch';
  crash: Error | undefined;
  private lastWords: string | undefined;

  /** Takes PostgreSQL's log, line by line. */
  readonly onStderr = (line: string): boolean => {
    this.lastWords = /^.{0,60}?\b(?:PANIC|FATAL): +(.*)/.exec(line)?.[1] ?? this.lastWords;
    return true;
  };

  readonly setup = (_: unknown, options: EmscriptenOptions) => {
    const postRun = [...(options.postRun ?? []), (module: PGlite['Module']) => this.watch(module)];
    return Promise.resolve({ emscriptenOpts: { ...options, postRun } });
  };

  /** What WebAssembly throws says nothing of the cause, which is in the log. */
  crashedWith(cause: unknown): Error {
    const why = this.lastWords ?? (cause instanceof Error ? cause.message : JSON.stringify(cause));
    return (this.crash ??= new Error(`The embedded database stopped: ${why}`, { cause }));
  }

  private watch(module: PGlite['Module']): void {
    for (const name of ['_PostgresMainLoopOnce', '_PostgresMainLongJmp'] as const) {
      const run = module[name];
      module[name] = () => {
        try {
          run();
        } catch (thrown) {
          if (Reflect.get(Object(thrown), 'status') === STATEMENT_FAILED) throw thrown;
          const crash = this.crashedWith(thrown);
          // PGlite calls this first in the handler that would swallow the crash.
          module.stackRestore = () => {
            throw crash;
          };
          throw crash;
        }
      };
    }
  }
}
