import { clearable, field, fieldForEach, hinted, optional, rare, withFields } from '@leyline/kernel/public';
import { HIGHEST_IMPLEMENTS } from '../ceremony/traditions.js';
import { HIGHEST_SCORE, LOWEST_SCORE } from '../characters/abilities.js';
import {
  HARDEST_SAVE,
  HIGHEST_LEVEL,
  MOST_CORRUPTION,
  MOST_HIT_POINTS,
  MOST_TEXTS,
} from '../characters/character.js';
import { spellProficiency } from '../characters/proficiencies.js';
import { Spell } from '../spells/spell.js';
import { ABILITIES, SAVES } from '../words/creatures.js';
import { MOST_SPELLS } from '../words/rolls.js';

const MOST_ENTRIES = 100;
export const characterLevel = field.integer(0, HIGHEST_LEVEL);

class Scores extends withFields(
  fieldForEach(ABILITIES, optional(field.integer(LOWEST_SCORE, HIGHEST_SCORE))),
) {}

class SaveTargets extends withFields(fieldForEach(SAVES, clearable(field.integer(0, HARDEST_SAVE)))) {}

class ForeignCodex extends withFields({
  spell: field.refByName(Spell),
  tradition: hinted(field.openWord(), { suggests: { table: 'traditions' } }),
}) {}

const spells = field.listOf(field.refByName(Spell), MOST_SPELLS);
const fewSpells = field.listOf(field.refByName(Spell), MOST_TEXTS);

/** The parts of a sheet that both creating and updating a character may leave out. */
export class SheetDetails extends withFields({
  abilities: optional(field.nested(Scores), 'After any weaknesses, and before any curse or spell'),
  traditions: hinted(optional(field.listOf(field.openWord(), MOST_ENTRIES), 'From the table `traditions`'), {
    suggests: { table: 'traditions' },
  }),
  implements: hinted(
    optional(
      field.mapOf(field.openWord(), field.integer(0, HIGHEST_IMPLEMENTS), MOST_ENTRIES),
      'Levels, by tradition',
    ),
    { suggests: { table: 'traditions' } },
  ),
  repertoire: optional(spells, 'These cost no corruption, as spells given by LearnSpell do'),
  codices: rare(optional(spells, 'The ceremonies in the codices that the character holds')),
  proficiencies: optional(
    field.mapOf(field.openWord(spellProficiency), field.integer(0, 20), MOST_ENTRIES),
    'Ranks, by name',
  ),
  corruption: optional(field.integer(0, MOST_CORRUPTION)),
  stigma: optional(field.integer(0, 100)),
  weaknesses: hinted(
    optional(field.mapOf(field.openWord(), field.integer(0, 10_000), MOST_ENTRIES), 'Times gained, by name'),
    { suggests: { table: 'weaknesses' } },
  ),
  weaknessInLieu: hinted(optional(field.flag, 'Take a weakness rather than a shift of alignment'), {
    rare: true,
    title: 'Weakness for alignment',
  }),
  class: hinted(
    clearable(
      field.openWord(),
      'From the table `caster-classes`; it gives spells a day, repertoire and saves',
    ),
    { suggests: { table: 'caster-classes' } },
  ),
  race: hinted(clearable(field.openWord(), 'From the table `races`; by default, that of the class'), {
    suggests: { table: 'races' },
  }),
  progression: hinted(
    clearable(field.openWord(), 'From the table `spell-points`; by default, `eldritch-4`'),
    { rare: true, suggests: { table: 'spell-points' } },
  ),
  primeRequisite: rare(
    clearable(field.word(ABILITIES), 'The score that a curse halves; by default, Intelligence'),
  ),
  companion: hinted(
    clearable(
      field.flag,
      'Has a totem animal or a familiar, as by default. Without one, a mishap that needs it is rolled again',
    ),
    { rare: true, yesOrNo: true },
  ),
  hitPoints: clearable(
    field.integer(-MOST_HIT_POINTS, MOST_HIT_POINTS),
    'At present; also the most, if the sheet has no other',
  ),
  maxHitPoints: hinted(clearable(field.integer(1, MOST_HIT_POINTS)), { title: 'Full hit points' }),
  saves: rare(clearable(field.nested(SaveTargets), 'Targets before Wisdom; without one, that of the class')),
  spellBooks: rare(optional(fewSpells, 'The spells in the books that the character holds')),
  scrolls: rare(optional(fewSpells, 'One entry for each scroll held')),
  foreignCodices: rare(
    optional(field.listOf(field.nested(ForeignCodex), MOST_TEXTS), 'Codices held of other traditions'),
  ),
}) {}
