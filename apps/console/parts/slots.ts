/** What a tab stores that may tell of a character, and that an erasure must therefore reach. */
type SlotKind = 'kept' | 'state' | 'unanswered';

export function slotIn(kind: SlotKind, name: string): string {
  return `leyline.${kind}.${name}`;
}

export function slotsIn(kind: SlotKind): string[] {
  return Object.keys(sessionStorage).filter((slot) => slot.startsWith(slotIn(kind, '')));
}
