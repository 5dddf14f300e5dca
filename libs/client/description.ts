import type { Json } from './messages.js';

/** As much of JSON Schema as rulesets use. */
export interface Schema {
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly format?: string;
  readonly const?: string | number | boolean;
  readonly enum?: readonly (string | number)[];
  readonly anyOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | boolean;
  readonly patternProperties?: Readonly<Record<string, Schema>>;
  readonly propertyNames?: Schema;
  readonly items?: Schema | readonly Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly maxLength?: number;
  /** These two come only by plain HTTP: the client replaces each reference with its definition. */
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  /** The kind of aggregate that this string is the id of. */
  readonly 'x-refers-to'?: string;
}

export interface CommandDescription {
  readonly name: string;
  readonly summary: string;
  readonly role: 'judge' | 'player';
  readonly takesTime: boolean;
  /** To list one of these commands in `judgeOnly` forbids this one too. */
  readonly alsoDoes: readonly string[];
  readonly schema: Schema;
  readonly result: Schema;
  readonly odds?: Schema;
}

export interface CollectionDescription {
  readonly path: string;
  readonly kind: string;
  readonly schema: Schema;
  readonly gauges: readonly string[];
}

export interface TableDescription {
  readonly id: string;
  readonly provenance: string;
  readonly source: string;
  readonly row: Schema;
  readonly rows: readonly Json[];
}

/** A world's options and tables at one moment. */
export interface Rules<Options = Json> {
  readonly ruleset: string;
  readonly position: number;
  readonly time: number;
  readonly options: Options;
  /** Every table of the ruleset. One that is `replaced` has the world's own rows. */
  readonly tables: readonly (TableDescription & { readonly replaced: boolean })[];
}

export interface RulesetSummary {
  readonly id: string;
  readonly name: string;
}

export interface RulesetDescription extends RulesetSummary {
  readonly options: Schema;
  readonly commands: readonly CommandDescription[];
  readonly events: readonly {
    readonly type: string;
    readonly stream: string;
    readonly schemaVersion: number;
    readonly schema: Schema;
  }[];
  readonly collections: readonly CollectionDescription[];
  readonly tables: readonly TableDescription[];
}
