import {
  AnyCharacter,
  defineEvent,
  hinted,
  idOf,
  nullable,
  on,
  oneOf,
  quantity,
  shownWhole,
  type Kind,
  type Reducer,
  type SentenceContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import {
  recordedEffectFields,
  withChanged,
  withEffect,
  withoutEffect,
  type Bearer,
  type Effect,
} from '../effects/effect.js';
import type { Vocabulary } from '../effects/hooks.js';
import { commonDeeds, deedSchema, effectTemplateFields } from './deeds.js';

const REACH = ['on', 'only', 'except', 'save', 'halvedBySave'] as const;

/** Why a laid effect can end, besides the mechanics' own reasons. */
export interface LaidEffectEnding {
  readonly ending: 'cured' | 'renewed';
}

const ENDINGS_TOLD = {
  expired: 'ran out',
  ended: 'was ended',
  used: 'was used up',
  broken: 'was broken',
  cured: 'was cured',
  renewed: 'gave way to a fresh casting',
};

/**
 * The deeds of a spell that harms, heals, cures and lays lasting effects, and the events of what it lays. It is for
 * a ruleset that has no such events of its own. `layable` are the conditions that a spell may bring.
 */
export function basicDeeds(words: Vocabulary, spells: Kind, layable = words.conditions) {
  const { harm, heal, cure } = commonDeeds(words);
  // What an effect does later, it does to its bearer, who has no further save.
  const Later = Type.Union([Type.Omit(harm, REACH), Type.Omit(heal, REACH), Type.Omit(cure, REACH)]);
  const lay = deedSchema(words, 'lay', 'Lays a lasting effect', {
    ...effectTemplateFields({ ...words, conditions: layable }, Later),
    dismissible: Type.Optional(Type.Boolean({ description: 'Its bearer’s player may end it' })),
  });

  const { hooks, pool, ...doings } = recordedEffectFields(words, Later);
  const LaidEffectView = Type.Object({
    number: hinted(Type.Integer({ description: 'Tells it from the character’s others' }), { shown: false }),
    spell: idOf(spells),
    caster: idOf(AnyCharacter),
    condition: Type.Optional(oneOf(layable)),
    until: nullable(quantity('moment')),
    dismissible: Type.Boolean(),
    hooks,
    pool,
  });
  const LaidEffect = shownWhole({
    ...LaidEffectView.properties,
    ...doings,
    part: Type.Integer({ description: 'Tells it from others that the same casting laid' }),
    level: Type.Integer({ description: 'At which its figures are worked out' }),
    sustainedBy: Type.Optional(Type.Integer({ description: 'The caster’s effect with which it ends' })),
  });

  const borne = (spell: string, telling: SentenceContext) =>
    `${telling.name(spells, spell)} on ${telling.subject}`;
  const EffectBegan = defineEvent(
    'EffectBegan',
    'A spell laid something lasting on the character.',
    { effect: LaidEffect },
    {
      shownTo: { owner: ['effect'] },
      tell: ({ effect: { caster, spell, until } }, telling) =>
        `${telling.name(AnyCharacter, caster)} laid ${borne(spell, telling)}${until === null ? '' : `, until ${telling.date(until)}`}.`,
    },
  );
  const EffectChanged = defineEvent(
    'EffectChanged',
    'A spell that the character bears took a step of its course, or spent some of its pool.',
    { effect: LaidEffect },
    {
      shownTo: { owner: ['effect'] },
      tell: ({ effect }, telling) => `${borne(effect.spell, telling)} did some of its work.`,
    },
  );
  const EffectEnded = defineEvent(
    'EffectEnded',
    'The character bears a spell no longer.',
    {
      number: hinted(Type.Integer(), { shown: false }),
      spell: idOf(spells),
      ending: oneOf(['expired', 'ended', 'used', 'broken', 'cured', 'renewed']),
    },
    {
      shownTo: { owner: ['number', 'spell', 'ending'] },
      tell: ({ spell, ending }, telling) => `${borne(spell, telling)} ${ENDINGS_TOLD[ending]}.`,
      tally: () => ({ effectsEnded: 1 }),
    },
  );

  return {
    deeds: { harm, heal, cure, lay },
    Later,
    LaidEffect,
    LaidEffectView,
    EffectBegan,
    EffectChanged,
    EffectEnded,
  };
}

export type BasicDeeds = ReturnType<typeof basicDeeds>;
export type BasicDeed = Static<BasicDeeds['deeds'][keyof BasicDeeds['deeds']]>;
export type LaterDeed = Static<BasicDeeds['Later']>;
/** An effect that a spell's `lay` has left on a character. */
export type LaidEffect = Static<BasicDeeds['LaidEffect']>;

export function isLaid(effect: Effect<unknown>): effect is LaidEffect {
  return 'part' in effect;
}

export function laidReducers<Character extends Bearer<Effect<unknown>>>(
  basics: BasicDeeds,
): Reducer<Character>[] {
  return [
    on(basics.EffectBegan, (character: Character, { effect }) =>
      withEffect<Effect<unknown>, Character>(character, effect),
    ),
    on(basics.EffectChanged, (character: Character, { effect }) =>
      withChanged<Effect<unknown>, Character>(character, effect),
    ),
    on(basics.EffectEnded, (character: Character, { number }) => withoutEffect(character, number)),
  ];
}
