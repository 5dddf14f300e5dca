import type { TSchema } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { Abort } from '../refusal.js';
import { RuleFault } from '../rule-fault.js';
import { frozen } from './frozen.js';

export function conforming<Data>(schema: TSchema, data: Data, name: string): Data {
  const error = Value.Check(schema, frozen(data, name)) ? undefined : Value.Errors(schema, data).First();
  if (error) throw new TypeError(`${name}${error.path.replaceAll('/', '.')} is wrong: ${error.message}`);
  return data;
}

/** The kernel stops a decision by throwing what is no `Error`, or an `Abort`. A fault is named where it arose. */
function passesThrough(thrown: unknown): boolean {
  return !(thrown instanceof Error) || thrown instanceof Abort || thrown instanceof RuleFault;
}

/** Calls the functions of one ruleset, so that whatever goes wrong in one is a `RuleFault` that names it. */
export class Guard {
  constructor(private readonly ruleset: string) {}

  call<Result>(part: string, run: () => Result): Result {
    try {
      const result = run();
      return result instanceof Promise ? frozen(result, 'what it returns') : result;
    } catch (thrown) {
      if (thrown instanceof Abort || thrown instanceof RuleFault) throw thrown;
      throw new RuleFault(this.ruleset, `${part} failed. ${String(thrown)}`, thrown);
    }
  }

  wrap<Given extends unknown[], Result>(part: string, run: (...given: Given) => Result) {
    return (...given: Given): Result => this.call(part, () => run(...given));
  }

  /** For a function that reads the world. If it caught what stops a decision, it would go on with a wrong idea of it. */
  callIn<World extends object, Result>(part: string, world: World, run: (world: World) => Result): Result {
    const stops: unknown[] = [];
    const watched = new Proxy(world, {
      get(target, key): unknown {
        const member: unknown = Reflect.get(target, key);
        if (typeof member !== 'function') return member;
        return (...given: unknown[]): unknown => {
          try {
            return Reflect.apply(member, target, given);
          } catch (thrown) {
            // What `disclose` is handed is the ruleset's own code, and may throw anything.
            if (passesThrough(thrown) && !given.some((each) => typeof each === 'function'))
              stops.push(thrown);
            throw thrown;
          }
        };
      },
    });
    try {
      const result = this.call(part, () => run(watched));
      if (stops.length === 0) return result;
    } catch (fault) {
      if (stops.length === 0) throw fault;
    }
    throw stops[0];
  }
}
