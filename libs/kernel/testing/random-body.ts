import { KindGuard, type TObject, type TSchema } from '@sinclair/typebox';
import type { EventData } from '../model/event.js';
import { range } from '../model/table-rows.js';
import { REFERS_TO } from '../schema.js';
import { isList } from '../records.js';
import { idsOf } from './check-play.js';
import type { Random } from './random.js';
import type { Tabletop } from './tabletop.js';

const WORDS = ['ash', 'birch', 'cedar', 'elm', 'hazel', 'oak', 'rowan', 'yew'];

/** Makes up what a schema asks for. It knows no pattern and no rule, so some of what it makes is refused. */
export class BodyMaker {
  constructor(
    private readonly game: Tabletop,
    private readonly random: Random,
  ) {}

  object({ properties, required = [] }: TObject): EventData {
    // With many optional fields, a fixed chance for each would make nearly every body a wrong one.
    const rarity = Math.max(3, Object.keys(properties).length);
    const given = Object.entries(properties).filter(
      ([name]) => required.includes(name) || this.random.oneIn(rarity),
    );
    return Object.fromEntries(given.map(([name, schema]) => [name, this.value(schema)]));
  }

  private value(schema: TSchema): unknown {
    const { random } = this;
    const kind: unknown = schema[REFERS_TO];
    const words: unknown = schema.enum;
    if (typeof kind === 'string') return this.id(kind);
    if (isList(words)) return random.pick(words);
    if (KindGuard.IsLiteral(schema)) return schema.const;
    if (KindGuard.IsUnion(schema)) return this.value(random.pick(schema.anyOf));
    if (KindGuard.IsObject(schema)) return this.object(schema);
    if (KindGuard.IsRecord(schema)) return {};
    if (KindGuard.IsBoolean(schema)) return random.oneIn(2);
    if (KindGuard.IsString(schema)) return random.pick(WORDS);
    if (KindGuard.IsInteger(schema) || KindGuard.IsNumber(schema)) return this.number(schema);
    if (!KindGuard.IsArray(schema)) return null;
    const { minItems = 0, maxItems = Infinity, items } = schema;
    return range(1, Math.min(maxItems, minItems + random.integer(0, 2))).map(() => this.value(items));
  }

  /** Near 0, where most rules have their cases. */
  private number({ minimum = 0, maximum = Infinity }: { minimum?: number; maximum?: number }): number {
    const least = Math.ceil(Math.max(minimum, Math.min(-3, maximum)));
    const most = Math.floor(Math.min(maximum, least + (this.random.oneIn(5) ? 100 : 10)));
    return most < least ? minimum : this.random.integer(least, most);
  }

  private id(kind: string): string {
    const made = idsOf(kind, this.game);
    const listed = [...this.game.setup.ruleset.catalogue({ name: kind }).keys()];
    const lists = [made, listed].filter((ids) => ids.length > 0);
    return this.random.pick(lists.length > 0 ? this.random.pick(lists) : WORDS);
  }
}
