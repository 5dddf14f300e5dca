import { defineCommand, field, optional, quote, Refusal, refuse, withFields } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkSorcerer } from '../foci/possession.js';
import { Character, inPlay, MOST_SPELLS, Restriction } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { SpellRestricted } from './events.js';

export function checkRestriction({ name, restrictions }: Character, spell: Spell): Refusal | undefined {
  const restriction = restrictions.find((each) => each.spell === spell.id);
  if (!restriction) return undefined;
  return refuse(
    'restriction-unmet',
    `The ${spell.name} of ${name} needs ${quote(restriction.needs)}. The Judge can cast it, and say that this is met.`,
  );
}

class RestrictSpell extends withFields({
  character: field.ref(Character),
  spell: field.refByName(Spell),
  needs: optional(field.name, 'Such as "moonlight". Leave it out to lift the restriction'),
}) {}

export const restrictSpell = defineCommand({
  name: 'RestrictSpell',
  summary: 'Makes one sorcerer’s version of a spell need something, or frees it.',
  presentation: {
    title: 'Restrict a spell',
    topic: 'Spell list',
    keywords: 'requirement limit',
    use: 'seldom',
    startsFrom: { character: { tradition: 'sorcerer' }, spell: {} },
    headlines: [['The restrictions are changed', 'plain']],
    leads: ['restrictions'],
  },
  role: 'judge',
  body: RestrictSpell,
  result: Type.Object({ restrictions: Type.Array(Restriction) }),
  decide({ character: id, spell, needs = null }, world) {
    const sorcerer = inPlay(id, world);
    if (sorcerer instanceof Refusal) return sorcerer;
    if (needs !== null) {
      const refusal = checkSorcerer(sorcerer);
      if (refusal) return refusal;
      if (sorcerer.restrictions.length >= MOST_SPELLS) {
        return refuse(
          'limit-reached',
          `${sorcerer.name} has ${MOST_SPELLS} restricted spells. Free one first.`,
        );
      }
    }
    return { restrictions: world.record(Character, id, SpellRestricted({ spell, needs })).restrictions };
  },
});
