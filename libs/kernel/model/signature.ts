import type { TObject } from '@sinclair/typebox';
import type { BodyClass } from '../input/body.js';
import type { CommandPresentation, DiceDeclarations } from '../presentation/declarations.js';

/** What callers know of a command, whether a rule decides it or the engine. */
export interface CommandSignature<Body extends object = object, Result extends TObject = TObject> {
  readonly name: string;
  readonly summary: string;
  readonly role: 'judge' | 'player';
  readonly body: BodyClass<Body>;
  /** The dice that the Judge may give `rolls` for. */
  readonly rolls?: DiceDeclarations;
  readonly presentation?: CommandPresentation;
  readonly result: Result;
  /** The other commands whose acts it does, with `true` for those that it always does. */
  readonly alsoDoes?: Readonly<Record<string, unknown>>;
  /** What it takes of each actor and participant, from start to end, in the words of the ruleset's gate. By default, `action`. */
  readonly needs?: readonly string[];
  /** For one that takes time: what its participants are doing meanwhile, such as "performing a ceremony". */
  readonly doing?: string;
  /**
   * The same where the name of a spell follows, such as "performing the ceremony of". `at` is the spell's path in the
   * plan, by default `spell`. All who take part are told of it.
   */
  readonly withSpell?: { readonly doing: string; readonly at?: string };
  readonly odds?: { readonly schema: TObject };
}
