import { Clearable, Field, field, Optional, type GroupPatch } from '@leyline/kernel';
import { HIGHEST_IMPLEMENTS } from '../ceremony/traditions.js';
import { HIGHEST_SCORE, LOWEST_SCORE, type Abilities } from '../characters/abilities.js';
import {
  HARDEST_SAVE,
  HIGHEST_LEVEL,
  MOST_CORRUPTION,
  MOST_HIT_POINTS,
  MOST_TEXTS,
  type Saves,
} from '../characters/character.js';
import { spellProficiency } from '../characters/proficiencies.js';
import { Spell } from '../spells/spell.js';
import { ABILITIES, SAVES, type Ability } from '../words/creatures.js';
import { MOST_SPELLS } from '../words/rolls.js';

const MOST_ENTRIES = 100;
export const characterLevel = field.integer(0, HIGHEST_LEVEL);

class Scores {}
for (const ability of ABILITIES)
  Optional(field.integer(LOWEST_SCORE, HIGHEST_SCORE))(Scores.prototype, ability);

class SaveTargets {}
for (const save of SAVES) Clearable(field.integer(0, HARDEST_SAVE))(SaveTargets.prototype, save);

class ForeignCodex {
  @Field(field.refByName(Spell)) spell!: string;
  @Field(field.openWord()) tradition!: string;
}

const spells = field.listOf(field.refByName(Spell), MOST_SPELLS);
const fewSpells = field.listOf(field.refByName(Spell), MOST_TEXTS);

/** The parts of a sheet that both creating and updating a character may leave out. */
export class SheetDetails {
  @Optional(field.nested(Scores), 'After any weaknesses, and before any curse or spell')
  abilities?: Partial<Abilities>;

  @Optional(field.listOf(field.openWord(), MOST_ENTRIES), 'From the table `traditions`')
  traditions?: string[];

  @Optional(
    field.mapOf(field.openWord(), field.integer(0, HIGHEST_IMPLEMENTS), MOST_ENTRIES),
    'Levels, by tradition',
  )
  implements?: ReadonlyMap<string, number>;

  @Optional(spells, 'These cost no corruption; LearnSpell does')
  repertoire?: string[];

  @Optional(spells, 'The ceremonies in the codices that the character holds')
  codices?: string[];

  @Optional(
    field.mapOf(field.openWord(spellProficiency), field.integer(0, 20), MOST_ENTRIES),
    'Ranks, by name',
  )
  proficiencies?: ReadonlyMap<string, number>;

  @Optional(field.integer(0, MOST_CORRUPTION))
  corruption?: number;

  @Optional(field.integer(0, 100))
  stigma?: number;

  @Optional(field.mapOf(field.openWord(), field.integer(0, 10_000), MOST_ENTRIES), 'Times gained, by name')
  weaknesses?: ReadonlyMap<string, number>;

  @Optional(field.flag, 'Take a weakness rather than a shift of alignment')
  weaknessInLieu?: boolean;

  @Clearable(field.openWord(), 'From the table `caster-classes`; it gives spells a day, repertoire and saves')
  class?: string | null;

  @Clearable(field.openWord(), 'From the table `races`; by default, that of the class')
  race?: string | null;

  @Clearable(field.openWord(), 'From the table `spell-points`; by default, eldritch-4')
  progression?: string | null;

  @Clearable(field.word(ABILITIES), 'The score that a curse halves; by default, int')
  primeRequisite?: Ability | null;

  @Clearable(
    field.flag,
    'Has a totem animal or a familiar, as by default. Without one, a mishap that needs it is rolled again',
  )
  companion?: boolean | null;

  @Clearable(
    field.integer(-MOST_HIT_POINTS, MOST_HIT_POINTS),
    'At present; also the most, if the sheet has no other',
  )
  hitPoints?: number | null;

  @Clearable(field.integer(1, MOST_HIT_POINTS))
  maxHitPoints?: number | null;

  @Clearable(field.nested(SaveTargets), 'Targets before Wisdom; without one, that of the class')
  saves?: GroupPatch<Partial<Saves>> | null;

  @Optional(fewSpells, 'The spells in the books that the character holds')
  spellBooks?: string[];

  @Optional(fewSpells, 'One entry for each scroll held')
  scrolls?: string[];

  @Optional(field.listOf(field.nested(ForeignCodex), MOST_TEXTS), 'Codices held of other traditions')
  foreignCodices?: ForeignCodex[];
}
