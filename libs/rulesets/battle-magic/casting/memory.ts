import { defineEvent, earliest, idOf, on, oneOf, type Scene, type Timer } from '@leyline/kernel';
import { Character, LostSpell } from '../characters/character.js';
import { nextSunrise } from '../options.js';
import { Spell } from '../spells/spell.js';

const CAUSES = ['counterspell', 'corruption'] as const;

const SpellLost = defineEvent(
  'SpellLost',
  'A spell is out of the caster’s memory until sunrise.',
  { ...LostSpell.properties, cause: oneOf(CAUSES) },
  {
    shownTo: { owner: ['spell', 'until', 'cause'] },
    tell: ({ spell, until, cause }, words) =>
      `${words.subject} lost ${words.name(Spell, spell)} to ${cause}, until ${words.date(until)}.`,
  },
);

const SpellRecalled = defineEvent(
  'SpellRecalled',
  'A lost spell can be cast again.',
  { spell: idOf(Spell) },
  {
    shownTo: { owner: ['spell'] },
    tell: ({ spell }, words) => `${words.subject} had ${words.name(Spell, spell)} in mind again.`,
    tally: () => ({ spellsRecalled: 1 }),
  },
);

const without = ({ lostSpells }: Character, spell: string) =>
  lostSpells.filter((each) => each.spell !== spell);

export const memoryReducers = [
  on(SpellLost, (character: Character, { spell, until }) => ({
    ...character,
    lostSpells: [...without(character, spell), { spell, until }],
  })),
  on(SpellRecalled, (character: Character, { spell }) => ({
    ...character,
    lostSpells: without(character, spell),
  })),
];

export function loseSpell(id: string, spell: string, cause: (typeof CAUSES)[number], world: Scene): void {
  world.record(Character, id, SpellLost({ spell, until: nextSunrise(world), cause }));
}

export const memoryTimer: Timer<Character> = {
  kind: 'memory',
  due: ({ lostSpells }) => earliest(lostSpells.map(({ until }) => until)),
  fire({ id, lostSpells }, world) {
    for (const { spell, until } of lostSpells) {
      if (until <= world.now) world.record(Character, id, SpellRecalled({ spell }));
    }
  },
};
