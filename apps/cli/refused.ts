import type { RefusedCommand } from '@leyline/client';

/** The later commands that a retcon leaves no room for, each with why. */
export function refusedLines(refused: readonly RefusedCommand[]): string[] {
  return refused.map(
    ({ commandId, command, code, detail }) => `  ${commandId}  ${command}: ${detail} (${code})`,
  );
}
