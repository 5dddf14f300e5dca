import type { BodyClass } from '../input/body.js';
import type { Aggregate } from '../model/aggregate.js';
import type { RuleCommand } from '../model/command.js';
import type { EventData } from '../model/event.js';
import type { RuleContext } from '../model/rule-context.js';
import type { WorldOptions } from '../model/settings.js';
import type { Table } from '../model/table.js';
import type { RulesetPresentation } from '../presentation/declarations.js';
import type { Refusal } from '../refusal.js';
import type { SheetPart } from './sheet-part.js';

type ByName<Value> = Readonly<Record<string, Value>>;

/** How a ruleset differs from its base. It names the base's parts as that one's API does. */
export interface Extension {
  readonly id: string;
  readonly name: string;
  /** As a ruleset's: raise it when you change a state, a timer or a spell. By default, 1. */
  readonly stateVersion?: number;
  /** The base's options with more, as `withFields(base.options, …)` makes them. */
  readonly options?: BodyClass<WorldOptions>;
  /** What differs from the base's. Commands and views bring their own. */
  readonly presentation?: RulesetPresentation;
  readonly add?: {
    readonly commands?: readonly RuleCommand[];
    readonly sheetParts?: readonly SheetPart[];
    readonly aggregates?: readonly Aggregate[];
    readonly tables?: readonly Table[];
    /** Bodies of DefineSpell. */
    readonly spells?: readonly object[];
  };
  readonly replace?: {
    readonly commands?: readonly RuleCommand[];
    /** Rows, by the table's id. */
    readonly tables?: ByName<readonly object[]>;
    /** The fields of UpdateSpell that change, by the spell's id. */
    readonly spells?: ByName<object>;
    /** By the option's name. */
    readonly defaults?: ByName<unknown>;
  };
  readonly remove?: { readonly commands?: readonly string[] };
  /** By a command's name: a further reason to refuse it, which is asked before its own rule. */
  readonly before?: ByName<(body: EventData, world: RuleContext) => Refusal | undefined>;
  /** By an event's type: what follows from it, whichever rule records it. `id` is that of its aggregate. */
  readonly after?: ByName<
    (event: { readonly id: string; readonly data: EventData }, world: RuleContext) => void
  >;
}

/** Throws unless the base has all that an extension names. A misspelt name would otherwise change nothing, in silence. */
export function assertAmong(known: readonly string[], named: readonly string[], where: string): void {
  const unknown = named.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const choices = known.length > 0 && known.length <= 100 ? ` Use ${known.join(', ')}.` : '';
  throw new Error(`${where} names "${unknown}", which its base lacks.${choices}`);
}
