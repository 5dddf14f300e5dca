import type { Static, TObject } from '@sinclair/typebox';
import { readBody, type BodyClass } from '../input/body.js';
import type { Entity, Kind } from '../kind.js';
import { Refusal } from '../refusal.js';
import { secondsIn, type Calendar, type Span } from '../time/calendar.js';
import { ownValue } from '../records.js';
import type { Pacing, WorldOptions, WorldSettings } from './settings.js';
import type { CommandSignature } from './signature.js';
import type { Table } from './table.js';

/** What a rule knows of the ruleset that it is part of. */
export interface RulesetOutline {
  readonly id: string;
  readonly options: BodyClass<WorldOptions>;
  readonly commands: ReadonlyMap<string, CommandSignature>;
  readonly tables: ReadonlyMap<string, Table>;
  catalogue<State extends Entity>(kind: Kind<State>): ReadonlyMap<string, State>;
}

/**
 * A ruleset as one world plays it at one moment: with that world's calendar, and the options and tables then in force.
 * Whatever runs the rules, and so needs their aggregates too, holds a `WorldRules<Ruleset>`.
 */
export class WorldRules<Of extends RulesetOutline = RulesetOutline> {
  readonly pacing: Pacing;
  readonly calendar: Calendar;
  private readonly chosen: WorldOptions;

  constructor(
    readonly ruleset: Of,
    readonly settings: WorldSettings,
  ) {
    this.pacing = settings.pacing;
    this.calendar = settings.calendar;
    const chosen = readBody(ruleset.options, settings.options);
    if (chosen instanceof Refusal) throw new Error(`The world's options cannot be read: ${chosen.detail}`);
    this.chosen = chosen;
  }

  seconds(span: Span): number {
    return secondsIn(span, this.calendar);
  }

  options<Options extends WorldOptions>(type: BodyClass<Options>): Options {
    if (this.chosen instanceof type) return this.chosen;
    throw new Error(`${type.name} are not the options of the ${this.ruleset.id} ruleset.`);
  }

  /** The world's own rows, which were checked against the table's schema, or else the ruleset's. */
  table<Row extends TObject>(table: Table<Row>): readonly Static<Row>[] {
    return ownValue(this.settings.tables, table.id) ?? (this.ruleset.tables.get(table.id) ?? table).rows;
  }
}
