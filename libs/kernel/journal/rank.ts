// A rank names a decision for good, and puts commands in the order of the story. Ranks are stored, so their forms never
// change. Each starts with a position:
//
//   0000002s            the decision whose events end there
//   0000002s/           the same, for a step of a command that is made of others
//   0000002s!<id>       a command without events, sent when the log ended just before
//   0000002s#<id>       an advance, or a command made of others, whose events begin there
//   <rank>.<retcon><n>  a command that a retcon put in just before another: before its first event, if it is of the first form
//   00000000+<retcon><n>  the firing of a timer that a retcon brought about

const WIDTH = 8;
const RADIX = 36;

export function rankAt(position: number): string {
  return position.toString(RADIX).padStart(WIDTH, '0');
}

export function positionIn(rank: string): number {
  return parseInt(rank.slice(0, WIDTH), RADIX);
}

export function stepRank(position: number): string {
  return `${rankAt(position)}/`;
}

export function eventlessRank(nextPosition: number, commandId: string): string {
  return `${rankAt(nextPosition)}!${commandId}`;
}

export function openingRank(firstPosition: number, commandId: string): string {
  return `${rankAt(firstPosition)}#${commandId}`;
}

/** A retcon is known by the `head` that it finds. */
export function rankBefore(rank: string, head: number, serial: number): string {
  return `${rank}.${rankAt(head)}${rankAt(serial)}`;
}

/** The rank that `rankBefore` was given, if it made this one. */
export function rankAfter(rank: string): string | undefined {
  return /^(.+)\.\w+$/.exec(rank)?.[1];
}

export function newTimerRank(head: number, serial: number): string {
  return `${rankAt(0)}+${rankAt(head)}${rankAt(serial)}`;
}

export function isRunOfEvents(rank: string): boolean {
  return rank.length === WIDTH;
}

/** The command that first held a rank, if the rank itself says. */
export function commandIdIn(rank: string): string | undefined {
  return /^\w+[!#]([^.]+)$/.exec(rank)?.[1];
}

/** A rank comes after those that it is the start of. */
export function compareRanks(one: string, other: string): number {
  return one === other ? 0 : `${one}~` < `${other}~` ? -1 : 1;
}
