export const TOKEN_ROLES = ['judge', 'narrator', 'player', 'spectator'] as const;
export type TokenRole = (typeof TOKEN_ROLES)[number];
type Role = 'operator' | TokenRole;

export interface Caller {
  /** Who is asking: a token's id, or `operator`. A Judge who acts as another token keeps their own. */
  readonly id: string;
  readonly role: Role;
  readonly characters: readonly string[];
}

export const OPERATOR: Caller = { id: 'operator', role: 'operator', characters: [] };

export function isJudge({ role }: Caller): boolean {
  return role === 'judge' || role === 'operator';
}

/** Whether nothing in the story is secret from the caller. It gives no right to act. */
export function readsAll(caller: Caller): boolean {
  return isJudge(caller) || caller.role === 'narrator';
}

/** The rights with which a caller tries out commands that are not recorded and do not get the world's dice. */
export function supposing(caller: Caller): Caller {
  return caller.role === 'narrator' ? { ...caller, role: 'judge' } : caller;
}

/** Whether the caller may act as the character, and so read it in full. */
export function plays(caller: Caller, character: string): boolean {
  return isJudge(caller) || (caller.role === 'player' && caller.characters.includes(character));
}
