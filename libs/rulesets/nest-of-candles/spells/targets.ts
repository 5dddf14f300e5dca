import { AnyCharacter, idOf } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';

/** For the event that records a casting. */
export const TARGETS = { targets: Type.Optional(Type.Array(idOf(AnyCharacter))) };

export function aimedAt(targets: string[]): { targets?: string[] } {
  return targets.length > 0 ? { targets } : {};
}
