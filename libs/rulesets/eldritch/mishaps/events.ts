import { defineEvent, idOf, listed, objectShowing, on, quantity, term } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { spoken } from '../phrases.js';
import { AnySpell } from '../words/magic.js';
import { MOST_SPELLS } from '../words/rolls.js';
import { Mishap } from './mishap.js';

export const MishapSuffered = defineEvent(
  'MishapSuffered',
  'A botched ceremony or song turned on those in it. What it did follows as events of their own.',
  {
    lead: idOf(Character),
    spell: idOf(AnySpell),
    ...Mishap.properties,
    amount: Type.Optional(
      Type.Integer({ description: 'What the effect’s dice came to, for this character' }),
    ),
  },
  {
    shownTo: { owner: ['lead', 'spell', 'degree', 'roll', 'effect', 'amount'] },
    tell: ({ spell, degree, effect }, words) =>
      `${words.subject} suffered a ${effect ? `${degree} mishap (${spoken(effect.kind)})` : 'mishap to the implements'} from ${words.name(AnySpell, spell)}.`,
    tally: () => ({ mishaps: 1 }),
  },
);

export const ImplementsLost = defineEvent(
  'ImplementsLost',
  'A mishap or a spell took the implements.',
  {
    tradition: term(),
  },
  {
    shownTo: { owner: ['tradition'] },
    tell: ({ tradition }, { subject }) => `${subject} lost a set of ${spoken(tradition)} implements.`,
  },
);

export const LostSpell = objectShowing(['spell', 'weeks', 'cost'], {
  spell: idOf(AnySpell),
  weeks: quantity('weeks', { description: 'To regain it' }),
  cost: quantity('gp', { description: 'In gp, to regain it' }),
});
export type LostSpell = Static<typeof LostSpell>;

const MOST_NAMED = 6;

export const SpellsLost = defineEvent(
  'SpellsLost',
  'A mishap took spells from the repertoire.',
  { spells: Type.Array(LostSpell) },
  {
    shownTo: { owner: ['spells'] },
    tell({ spells }, words) {
      const names =
        spells.length > MOST_NAMED
          ? [`${spells.length} spells`]
          : spells.map(({ spell }) => words.name(AnySpell, spell));
      return `${words.subject} lost ${listed(names)} from the repertoire.`;
    },
    tally: ({ spells }) => ({ spellsLost: spells.length }),
  },
);

export const mishapReducers = [
  on(MishapSuffered, (character: Character) => character),
  on(ImplementsLost, (character: Character, { tradition }) => ({
    ...character,
    implements: Object.fromEntries(
      Object.entries(character.implements).filter(([held]) => held !== tradition),
    ),
  })),
  on(SpellsLost, (character: Character, { spells }) => {
    const lost = new Set(spells.map(({ spell }) => spell));
    const isOther = ({ spell }: { spell: string }) => !lost.has(spell);
    return {
      ...character,
      repertoire: character.repertoire.filter(isOther),
      lostSpells: [...(character.lostSpells ?? []).filter(isOther), ...spells].slice(-MOST_SPELLS),
    };
  }),
];

declare module '../characters/character.js' {
  interface Character {
    readonly lostSpells?: readonly LostSpell[];
  }
}
