import type { Calendar, GameDate } from './calendar.js';

// What every ruleset shares. test/client/contract.ts holds these to the server’s own schemas.
import type { Problem } from './errors.js';

export type Json = Readonly<Record<string, unknown>>;

export type TokenRole = 'judge' | 'narrator' | 'player' | 'spectator';

export interface Caller {
  readonly id: string;
  readonly role: 'operator' | TokenRole;
  readonly characters: readonly string[];
  /** Null for the operator. */
  readonly world: string | null;
}

export interface NewWorld<Id extends string = string, Options = Json> {
  readonly id?: string;
  readonly name?: string;
  readonly ruleset: Id;
  readonly seed?: string;
  readonly pacing?: 'instant' | 'clocked';
  readonly calendar?: Partial<Calendar>;
  readonly options?: Options;
  readonly tables?: Readonly<Record<string, readonly Json[]>>;
}

export interface WorldView {
  readonly id: string;
  /** Only if a deleted world had this id. It is greater for each later one. */
  readonly incarnation?: number;
  readonly name: string;
  readonly ruleset: string;
  readonly pacing: 'instant' | 'clocked';
  readonly calendar: Calendar;
  readonly options: Json;
  readonly replacedTables: readonly string[];
  readonly time: number;
  readonly date: GameDate;
  readonly position: number;
  /** In the list: it is unavailable, as the server lacks its ruleset. */
  readonly rulesetMissing?: true;
}

export type Clock =
  | { readonly mode: 'paused' }
  | { readonly mode: 'running'; readonly rate: number; readonly tick?: number; readonly catchUp: number }
  | {
      readonly mode: 'scheduled';
      readonly cron: string;
      readonly timezone: string;
      readonly by: number;
      readonly catchUp: number;
    };

export interface ClockView {
  readonly time: number;
  readonly date: GameDate;
  readonly clock: Clock;
  readonly advancing: { readonly job: string; readonly to: number } | null;
}

export interface EventEnvelope {
  readonly position: number;
  readonly time: number;
  readonly stream: string;
  readonly version: number;
  readonly schemaVersion: number;
  readonly commandId: string;
  readonly actor: string;
  readonly recordedAt: string;
  /** It ends a command, or one timer of an advance. */
  readonly last: boolean;
  /** An undo or a retcon has taken it out of the story. One that stands has none. */
  readonly status?: 'undone' | 'replaced';
  /** Present if `sentences` were asked for. */
  readonly sentence?: string;
  /** Other streams, or whole kinds, whose views may have changed for this caller. */
  readonly affects?: readonly string[];
}

export interface Die {
  readonly purpose: string;
  readonly sides: number;
  readonly face: number;
  readonly given: boolean;
  /** A retcon kept it: the position of the event that first recorded this face. */
  readonly keptFrom?: number;
}

export interface Digest {
  /** By collection and id. */
  readonly changes: Readonly<Record<string, Readonly<Record<string, Json>>>>;
  readonly totals: Readonly<Record<string, number>>;
  readonly complete: boolean;
}

export interface Preview {
  readonly from: number;
  readonly to: number;
  readonly eventCount: number;
  readonly digest: Digest;
}

/** What undoing a command would take back. */
export interface UndoPreview {
  /** A fork or an import may not know the name of a command that it copied. */
  readonly command: string | null;
  readonly eventCount: number;
  /** The time now. */
  readonly from: number;
  /** The time after the undo. */
  readonly to: number;
  readonly restored: readonly {
    readonly kind: string;
    readonly count: number;
    /** How many of them the command created. */
    readonly removed: number;
    /** The first 100. */
    readonly ids: readonly string[];
  }[];
}

/** An advance of time. */
export interface Job extends Preview {
  readonly id: string;
  readonly state: 'running' | 'done' | 'failed';
  readonly time: number;
  /** From 0 to 1. */
  readonly progress: number;
  readonly position: number;
  readonly cancelled: boolean;
}

/** Other work that turned out long. Its `result` is the reply that the request would have had. */
export type BackgroundJob<Result = Json> = {
  readonly id: string;
  readonly kind: string;
  /** From 0 to 1, where the work can tell. */
  readonly progress?: number;
} & (
  | { readonly state: 'running' }
  | { readonly state: 'done'; readonly result: Result }
  | { readonly state: 'failed'; readonly problem: Problem }
);

export interface ReadModelStatus {
  readonly world: string;
  readonly head: number;
  readonly position: number;
  readonly parked: string | null;
  readonly rebuild: { readonly position: number; readonly parked: string | null } | null;
}
