import type { Json } from './messages.js';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

/** A test of one value. `true` is any but null, false, 0 and what is empty or absent. A list is any of its items. */
export type Match =
  | boolean
  | string
  | number
  | readonly (string | number)[]
  | { readonly atLeast?: number; readonly atMost?: number };

/** Tests that must all hold, by dotted path. */
export type Condition = Readonly<Record<string, Match>>;

/** What a ruleset says of one field, for showing it to people. */
export interface Hints {
  readonly title?: string;
  /** For some of the words that it takes. */
  readonly titles?: Readonly<Record<string, string>>;
  /** `moment`, `span` (of seconds), `chance`, `fraction`, `percent`, `modifier`, or a word to follow the number. */
  readonly unit?: string;
  /** Its text is a word of the rules, and not what a person typed. */
  readonly term?: true;
  /** The item of a list that has this field goes by it. */
  readonly heads?: true;
  /** False for what only a program reads. Or what must hold of the object that has it, for it to be worth showing. */
  readonly shown?: false | Condition;
  /** Of a list that has a value for each level or the like: what an item is for, and the number of the first. */
  readonly numbered?: { readonly by: string; readonly from: number };
  readonly tone?: Tone;
  readonly rare?: true;
  /** In a body, a player may not give it. Elsewhere, a player is not shown it. */
  readonly judgeOnly?: true;
  /** A choice that can destroy something, for which a form has no default, or none where this holds of the body. */
  readonly mustChoose?: true | Condition;
  /** Of an optional flag: to leave it out is not to say no. */
  readonly yesOrNo?: true;
  /** Likely values: the first column of a table, the ids of a kind, or a list in the view of what the field `from` names. */
  readonly suggests?:
    | { readonly table: string }
    | { readonly kind: string }
    | {
        readonly from: string;
        readonly list: string | readonly string[];
        readonly key?: string;
        /** The fields that people know an item by, where its key means nothing to them. */
        readonly label?: readonly string[];
      };
}

/** As much of JSON Schema as rulesets use. */
export interface Schema {
  readonly type?: string;
  readonly title?: string;
  readonly description?: string;
  readonly format?: string;
  readonly pattern?: string;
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
  /** `hintsOf` gathers these. */
  readonly 'x-title'?: Hints['title'];
  readonly 'x-titles'?: Hints['titles'];
  readonly 'x-unit'?: Hints['unit'];
  readonly 'x-term'?: Hints['term'];
  readonly 'x-heads'?: Hints['heads'];
  readonly 'x-shown'?: Hints['shown'];
  readonly 'x-numbered'?: Hints['numbered'];
  readonly 'x-tone'?: Hints['tone'];
  readonly 'x-rare'?: Hints['rare'];
  readonly 'x-judge-only'?: Hints['judgeOnly'];
  readonly 'x-must-choose'?: Hints['mustChoose'];
  readonly 'x-yes-or-no'?: Hints['yesOrNo'];
  readonly 'x-suggests'?: Hints['suggests'];
}

export interface DieDescription {
  readonly purpose: string;
  readonly title: string;
  /** Those of the largest, if they differ. */
  readonly sides: number;
  /** Absent if it varies. */
  readonly count?: number;
  /** It is thrown only when something out of the common follows. */
  readonly rare: boolean;
  /** It is thrown only if this field of the body is given. */
  readonly onlyWith?: string;
}

export interface Headline {
  readonly text: string;
  readonly tone: Tone;
}

export interface Mark {
  readonly title: string;
  readonly tone: Tone;
  readonly when: Condition;
}

/** A number of a view and its limit, by their paths. */
export interface MeterDescription {
  readonly field: string;
  readonly limit: string;
  /** What comes at the limit, such as "the next stage". */
  readonly toward?: string;
}

export interface TurningPoint {
  readonly title: string;
  readonly tone: Tone;
  readonly field: string;
  /** `higher` and `lower` compare it with what it is now. */
  readonly becomes: Match;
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
  readonly title: string;
  /** For a bar of screens. */
  readonly shortTitle: string;
  readonly topic: string;
  /** Further words that a search finds it by. */
  readonly keywords: readonly string[];
  readonly use: 'often' | 'sometimes' | 'seldom';
  /** It destroys or ends something. */
  readonly grave: boolean;
  /** A sheet of `kind` offers it `when` that holds of its view, and fills `field`. */
  readonly startsFrom: readonly { readonly kind: string; readonly field: string; readonly when: Condition }[];
  /** The kind whose sheet it patches. */
  readonly edits?: string;
  /** The kind whose list offers it. */
  readonly creates?: string;
  /** It ends an item of `list` `when` that holds of it, and for a player `byPlayer` too. The item `fills` its body. */
  readonly ends?: {
    readonly list: string;
    readonly fills: Readonly<Record<string, string>>;
    readonly when?: Condition;
    readonly byPlayer?: Condition;
  };
  /** What `rolls` takes, in the order of the throw. */
  readonly dice: readonly DieDescription[];
  /** The first that holds of a result heads it. */
  readonly headlines: readonly (Headline & { readonly when: Condition })[];
  /** The fields of a result that come first. */
  readonly leads: readonly string[];
  /** The fields of the odds with the best and the worst outcome. */
  readonly best?: string;
  readonly worst?: string;
}

export interface CollectionDescription {
  readonly path: string;
  readonly kind: string;
  readonly schema: Schema;
  readonly gauges: readonly string[];
  readonly title: string;
  /** The paths of the line under a name. */
  readonly summary: readonly string[];
  /** The paths that a list shows. */
  readonly columns: readonly string[];
  /** The fields of a sheet that come first. */
  readonly leads: readonly string[];
  /** The lists of what lasts. Each item ends at its `until`, and the fields of `source` say whence it came. */
  readonly effects: readonly { readonly list: string; readonly source: readonly string[] }[];
  /** The path of the reference to where it is. */
  readonly residence?: string;
  readonly marks: readonly Mark[];
  readonly meters: readonly MeterDescription[];
  /** The paths worth watching in a forecast. */
  readonly watch: readonly string[];
  readonly turningPoints: readonly TurningPoint[];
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
  /** Those of its commands, in order. */
  readonly topics: readonly string[];
  /** The command that it is mostly played with. */
  readonly mainAct?: string;
  readonly options: Schema;
  /** The options of a world that chooses none. */
  readonly defaultOptions: Json;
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
