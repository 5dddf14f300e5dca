import { hinted, integerBetween, oneOf, shownWhole } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Amount } from '../amounts.js';

/** The words that one ruleset's effects may use. The mechanics know none of them. */
export interface Vocabulary {
  /** What an act can need of a character, such as `action` or `speech`. */
  readonly needs: readonly string[];
  /** The codes with which the gate refuses, the gravest first, each with the sentence that gives the way out. */
  readonly refusals: Readonly<Record<string, string>>;
  /** By code: the command that its way out points to, which takes the `character`. */
  readonly remedies?: Readonly<Record<string, string>>;
  /** What a blow, a spell or the occasion of a throw can be, such as `fire` or `sunlight`. */
  readonly circumstances: readonly string[];
  readonly throws: readonly string[];
  readonly scores: readonly string[];
  /** What a character can be or have, such as `undead`. */
  readonly traits: readonly string[];
  /** What can befall a character and so end an effect, such as `harmed`. */
  readonly triggers: readonly string[];
  /** The names of its conditions. */
  readonly conditions: readonly string[];
}

export function wordList(words: readonly string[], description?: string) {
  return Type.Array(oneOf(words), { maxItems: 50, ...(description !== undefined && { description }) });
}

const figure = integerBetween(-1000, 1000);

function kindOfHook<Kind extends string>(kind: Kind, title: string) {
  return hinted(Type.Literal(kind), { titles: { [kind]: title } });
}

export function hookSchema({ needs, refusals, circumstances, throws, scores, traits }: Vocabulary) {
  const when = {
    against: Type.Optional(wordList(circumstances, 'It applies only where one of these holds')),
    unless: Type.Optional(wordList(circumstances, 'It does not apply where one of these holds')),
  };
  return Type.Union([
    shownWhole(
      {
        kind: kindOfHook('bar', 'Bars'),
        needs: wordList(needs),
        code: hinted(oneOf(Object.keys(refusals)), { title: 'Refused as' }),
        unlessJudge: Type.Optional(Type.Boolean({ description: 'The Judge may still have it done' })),
      },
      { description: 'Bars every act that needs one of these' },
    ),
    shownWhole(
      {
        kind: kindOfHook('ward', 'Wards off spells'),
        ...when,
        upToLevel: Type.Optional(integerBetween(0, 100)),
      },
      { description: 'Spells pass the bearer by' },
    ),
    shownWhole(
      {
        kind: kindOfHook('damage', 'Changes damage taken'),
        ...when,
        perDie: Type.Optional(figure),
        add: Type.Optional(figure),
        percent: hinted(Type.Optional(integerBetween(0, 1000)), { unit: 'percent' }),
      },
      { description: 'Changes damage taken. No die falls below 1, and 0 percent is immunity' },
    ),
    shownWhole(
      { kind: kindOfHook('absorb', 'Absorbs damage'), ...when, each: Amount },
      { description: 'Spends the effect’s pool on damage, of which each unit takes so much' },
    ),
    shownWhole({ kind: kindOfHook('throw', 'Changes throws'), ...when, to: wordList(throws), add: figure }),
    shownWhole(
      {
        kind: kindOfHook('score', 'Changes a score'),
        score: oneOf(scores),
        add: Type.Optional(figure),
        percent: hinted(Type.Optional(integerBetween(0, 1000)), { unit: 'percent' }),
        roundsUp: Type.Optional(
          Type.Boolean({ description: 'The `percent` does; by default it rounds down' }),
        ),
        becomes: Type.Optional(figure),
      },
      { description: 'Changes a score for as long as it lasts' },
    ),
    shownWhole({ kind: kindOfHook('grant', 'Grants'), trait: oneOf(traits), ranks: Type.Optional(figure) }),
  ]);
}

export type Hook = Static<ReturnType<typeof hookSchema>>;
export type HookOf<Kind extends Hook['kind']> = Extract<Hook, { kind: Kind }>;

type When = Pick<HookOf<'ward'>, 'against' | 'unless'>;

export function bars(needs: string[], code: string, rest: { unlessJudge?: boolean } = {}): Hook {
  return { kind: 'bar', needs, code, ...rest };
}

export function immuneTo(...against: string[]): Hook {
  return { kind: 'damage', against, percent: 0 };
}

export function addsTo(to: string[], add: number, when: When = {}): Hook {
  return { kind: 'throw', to, add, ...when };
}

export function shifts(score: string, add: number): Hook {
  return { kind: 'score', score, add };
}

export function grants(trait: string, ranks?: number): Hook {
  return ranks === undefined ? { kind: 'grant', trait } : { kind: 'grant', trait, ranks };
}

export function applies({ against, unless }: When, circumstances: readonly string[]): boolean {
  const holds = (circumstance: string) => circumstances.includes(circumstance);
  return (against?.some(holds) ?? true) && !unless?.some(holds);
}
