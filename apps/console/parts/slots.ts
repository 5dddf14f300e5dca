/** What a tab stores that may tell of a character, and that an erasure must therefore reach. */
type Shelf = 'kept' | 'state' | 'unanswered';

export function slotOn(shelf: Shelf, name: string): string {
  return `leyline.${shelf}.${name}`;
}

export function slotsOn(shelf: Shelf): string[] {
  return Object.keys(sessionStorage).filter((slot) => slot.startsWith(slotOn(shelf, '')));
}
