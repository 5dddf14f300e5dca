import {
  defineCommand,
  defineTimedCommand,
  field,
  idOf,
  isJudge,
  quantity,
  refuse,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkTrained } from '../effects/checks.js';
import { Character, MOST_SPELLS } from '../sheet/character.js';
import { pagesOf } from '../sheet/memory.js';
import { PurchaseDc, Spell } from '../spells/spell.js';
import { BookSpellLearned, SpellBookBought, SpellScribed } from './events.js';

class BuySpellBook extends withFields({ character: field.actor }) {}

export const buySpellBook = defineCommand({
  name: 'BuySpellBook',
  summary: 'Buys a blank spell book.',
  presentation: {
    title: 'Buy a spell book',
    topic: 'Learning',
    keywords: 'spellbook',
    use: 'seldom',
    startsFrom: { character: { spellBook: false } },
    headlines: [['The book is bought', 'plain']],
    leads: ['purchaseDc'],
  },
  role: 'player',
  body: BuySpellBook,
  result: Type.Object({ purchaseDc: PurchaseDc }),
  decide({ character }, world) {
    const buyer = world.get(Character, character);

    if (buyer.spellBook)
      return refuse('already-held', `${buyer.name} has a spell book. Scribe spells to fill it.`).pointingTo(
        'ScribeSpell',
      );
    const cost = { purchaseDc: 15 };
    world.record(Character, character, SpellBookBought(cost));
    return cost;
  },
});

class BookSpell extends withFields(BuySpellBook, { spell: field.refByName(Spell) }) {}

export const scribeSpell = defineCommand({
  name: 'ScribeSpell',
  summary: 'Writes a known spell into the book. The Judge may write in any, which must then be studied.',
  presentation: {
    title: 'Scribe a spell',
    topic: 'Learning',
    keywords: 'write copy book',
    startsFrom: { character: { spellBook: true }, spell: {} },
    headlines: [['The spell is written', 'good']],
    leads: ['purchaseDc'],
  },
  role: 'player',
  body: BookSpell,
  result: Type.Object({ purchaseDc: PurchaseDc, learned: Type.Boolean() }),
  decide(command, world) {
    const scribe = world.get(Character, command.character);
    const { id, name, spellBook, spells } = scribe;
    const spell = world.get(Spell, command.spell);
    const learned = spells.includes(spell.id);

    if (!spellBook)
      return refuse('no-spell-book', `${name} has no spell book. Buy one first.`).pointingTo('BuySpellBook');
    if (spellBook.some((page) => page.spell === spell.id))
      return refuse('already-known', `${spell.name} is in the book already.`);
    if (spellBook.length >= MOST_SPELLS)
      return refuse('too-many-spells', `The book is full: it holds ${MOST_SPELLS} spells.`);
    if (!learned && !isJudge(world.caller)) {
      return refuse(
        'not-in-repertoire',
        `${name} does not know ${spell.name}. The Judge can scribe it from a found text.`,
      );
    }
    const purchaseDc = 10 + spell.level;
    world.record(Character, id, SpellScribed({ spell: spell.id, learned, purchaseDc }));
    return { purchaseDc, learned };
  },
});

export const learnBookSpell = defineTimedCommand({
  name: 'LearnBookSpell',
  summary: 'Spends a week to learn a spell as the book has it, so that it can be memorized from there.',
  presentation: {
    title: 'Learn a spell from the book',
    topic: 'Learning',
    keywords: 'study',
    startsFrom: { character: { spellBook: true }, spell: {} },
    headlines: [['The spell is learned', 'good']],
  },
  role: 'player',
  body: BookSpell,
  doing: 'learning a spell from the book',
  withSpell: { doing: 'learning' },
  plan: Type.Object({ student: idOf(Character), spell: idOf(Spell), duration: quantity('span') }),
  result: Type.Object({ purchaseDc: PurchaseDc, duration: quantity('span') }),
  begin({ character, spell }, world) {
    const student = world.get(Character, character);
    const refusal = checkTrained(student, 'spellcraft');
    if (refusal) return refusal;
    const page = pagesOf(student)?.find((each) => each.spell === spell);
    if (!page)
      return refuse(
        'not-in-book',
        `That spell is in no book of ${student.name}. Scribe it first.`,
      ).pointingTo('ScribeSpell');
    if (page.learned)
      return refuse('already-known', `${student.name} can already memorize that spell from the book.`);
    const duration = world.rules.seconds({ weeks: 1 });
    return { participants: [character], duration, plan: { student: character, spell, duration } };
  },
  resolve({ student, spell, duration }, world) {
    const purchaseDc = 14;
    world.record(Character, student, BookSpellLearned({ spell, purchaseDc }));
    return { purchaseDc, duration };
  },
});
