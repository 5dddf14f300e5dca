import { applies, byUse, hintsOf, type CommandDescription } from '@leyline/client';
import { fieldOf } from '../schema/shapes.js';
import { commandsAt, isJudge, readsInFull, type Table } from '../world/table.js';
import type { Subject } from './subject.js';

/** The field of a player's command that names who acts. */
const ACTOR = 'character';

export interface Offer {
  readonly command: CommandDescription;
  /** The one that the subject fills. */
  readonly field: string;
}

/** What this seat may do that starts from a sheet: the main act, and then the most used first. */
export function offersOn(table: Table, { collection: { kind }, view }: Subject): Offer[] {
  const mayFill = ({ command, field }: Offer) =>
    isJudge(table) ||
    (!hintsOf(fieldOf(command.schema, field)).judgeOnly &&
      (field !== ACTOR || readsInFull(table, kind, view.id)));
  const isMain = ({ command }: Offer) => Number(command.name === table.ruleset.mainAct);
  return commandsAt(table)
    .flatMap((command) =>
      command.startsFrom
        .filter((start) => start.kind === kind && applies(start.when, view))
        .map(({ field }) => ({ command, field })),
    )
    .filter(mayFill)
    .sort((a, b) => isMain(b) - isMain(a) || byUse(a.command, b.command));
}
