import type { ResolveFnOutput, ResolveHookContext } from 'node:module';

/**
 * A hook of Node's module loader, by which `leyline/…` always means the copy that is running. A ruleset has one
 * of its own to be built and tested with, whose `Refusal` and declared fields this one would not know. Or it has none.
 */
export function resolve<Resolved extends ResolveFnOutput | Promise<ResolveFnOutput>>(
  specifier: string,
  context: ResolveHookContext,
  next: (specifier: string, context: ResolveHookContext) => Resolved,
): Resolved {
  return next(
    specifier,
    specifier.startsWith('leyline/') ? { ...context, parentURL: import.meta.url } : context,
  );
}
