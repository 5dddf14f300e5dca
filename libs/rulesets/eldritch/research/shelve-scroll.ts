import { defineCommand, invalidField, Refusal, refuse, term } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, MOST_TEXTS } from '../characters/character.js';
import { magicItemHeld, OnItem } from '../holdings/holdings.js';
import { TO_MOVE } from '../words/vocabulary.js';
import { ScrollShelved } from './events.js';

export const shelveScroll = defineCommand({
  name: 'ShelveScroll',
  summary: 'Moves a scribed scroll to the sheet’s scrolls, from which it can be studied.',
  presentation: {
    title: 'Shelve a scroll',
    topic: 'Items',
    keywords: 'study learn',
    use: 'seldom',
    startsFrom: { character: { 'magicItems.*.form': 'scroll' } },
    headlines: [['The scroll is shelved', 'plain']],
    leads: ['name'],
  },
  role: 'player',
  body: OnItem,
  needs: TO_MOVE,
  result: Type.Object({ item: term(), name: Type.String() }),
  decide({ character, item }, world) {
    const holder = world.get(Character, character);
    const held = magicItemHeld(holder, item);
    if (held instanceof Refusal) return held;
    const { name, form, powers } = held;
    const [power] = powers;
    if (form !== 'scroll' || !power) return invalidField('item', 'must be a scroll');
    if ((holder.scrolls?.length ?? 0) >= MOST_TEXTS) {
      return refuse(
        'too-many-scrolls',
        `A sheet holds ${MOST_TEXTS} scrolls. Strike one from the sheet.`,
      ).pointingTo('UpdateCharacter');
    }
    world.record(Character, character, ScrollShelved({ item, name, spell: power.spell }));
    return { item, name };
  },
});
