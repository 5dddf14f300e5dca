import {
  Clearable,
  field,
  invalidField,
  Optional,
  pickFields,
  Refusal,
  type RuleContext,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { checkFeats } from '../binding/feats.js';
import { className, halves } from '../fields.js';
import { checkBarred } from '../house-rules/barred.js';
import { alignmentWord, type Alignment } from '../sheet/alignment.js';
import { HIGHEST_LEVEL, MOST_CLASSES, MOST_SPELLS, Sheet, type KnownSpell } from '../sheet/character.js';
import { MOST_DAMAGE, MOST_HIT_POINTS } from '../sheet/hit-points.js';
import { spellName } from '../spells/catalogue.js';
import { levelOn, Spell } from '../spells/spell.js';
import { ABILITIES, HIGHEST_SCORE, type Abilities } from '../terms/abilities.js';
import { checkLoa } from '../vaudin/loa.js';

export const characterLevel = field.integer(1, HIGHEST_LEVEL);

class Scores {}
for (const ability of ABILITIES) Optional(field.integer(0, HIGHEST_SCORE))(Scores.prototype, ability);

/** The parts of a sheet that both creating and updating a character may leave out. */
export class SheetDetails {
  @Optional(
    field.mapOf(className, characterLevel, MOST_CLASSES),
    'Levels by class; together, `level` at most',
  )
  classes?: ReadonlyMap<string, number>;

  @Clearable(field.openWord()) race?: string | null;
  @Optional(field.flag, 'No player’s character, and so free to be a wizard') npc?: boolean;
  @Optional(alignmentWord) alignment?: Alignment;
  @Optional(field.flag, 'False for an animal, a plant, or one whose soul is away. True by default')
  hasSoul?: boolean;
  @Clearable(field.name) deity?: string | null;
  @Optional(field.nested(Scores), 'The present scores, after any drain or effect')
  abilities?: Partial<Abilities>;
  @Optional(field.listOf(field.openWord(), 100), 'Such as Craft Magic Item') feats?: string[];
  @Optional(field.integer(1, MOST_HIT_POINTS), 'By default, 1 a level') maxHitPoints?: number;
  @Optional(field.integer(0, MOST_DAMAGE), 'Hit points lost') damage?: number;
  @Optional(field.integer(-50, 100), 'The Fortitude save bonus, before Constitution') fortitude?: number;
  @Optional(field.integer(-50, 100), 'The Reflex save bonus, before Dexterity') reflex?: number;
  @Optional(field.integer(-50, 100), 'The Will save bonus, before Wisdom') will?: number;
  @Optional(field.integer(-50, 100), 'The Diplomacy bonus, before Charisma') diplomacy?: number;
  @Optional(field.integer(0, HIGHEST_LEVEL), 'Levels that experience has earned') levelsEarned?: number;
  @Optional(field.flag, 'Training needs it. True by default') inTown?: boolean;
  @Clearable(field.openWord(), 'A vaudin’s, from the table `loa-aspects`') loa?: string | null;
  @Optional(field.flag, 'An arcanist has the spellbook at hand. True by default') hasSpellbook?: boolean;
  @Optional(field.listOf(spellName, MOST_SPELLS), 'An arcanist’s spellbook, in order') spells?: string[];
  @Optional(halves(0, 100_000), 'An arcanist’s spell levels that are not yet spent') spellLevels?: number;
  @Optional(halves(0, 100_000), 'Those set aside for research') reservedLevels?: number;
}

function spellbook(ids: readonly string[], world: RuleContext): KnownSpell[] | Refusal {
  const spells: KnownSpell[] = [];
  for (const spell of new Set(ids)) {
    const level = levelOn('arcanist', world.get(Spell, spell));
    if (level instanceof Refusal) return level;
    spells.push({ spell, level });
  }
  return spells;
}

const PlainDetails = Type.Omit(Sheet, ['classes', 'abilities', 'feats', 'spells']);

/** The given details in the sheet's form, but for the scores. */
export function writeDetails(details: SheetDetails, world: RuleContext): Partial<Sheet> | Refusal {
  const { classes, feats } = details;
  const spells = details.spells && spellbook(details.spells, world);
  if (spells instanceof Refusal) return spells;
  return {
    ...pickFields(PlainDetails, details),
    ...(classes && { classes: Object.fromEntries(classes) }),
    ...(feats && { feats: [...new Set(feats)] }),
    ...(spells && { spells }),
  };
}

/** Holds a whole sheet to the rules. What it had `before` stays, even once a prerequisite is lost or a table amended. */
export function checkSheet(
  sheet: Sheet,
  before: Sheet | undefined,
  { rules }: RuleContext,
): Refusal | undefined {
  const classLevels = Object.values(sheet.classes).reduce((sum, level) => sum + level, 0);
  if (classLevels > sheet.level) {
    return invalidField('classes', `add up to ${classLevels} levels, more than the level of ${sheet.level}`);
  }
  return (
    (sheet.loa === before?.loa ? undefined : checkLoa(sheet.loa, rules)) ??
    checkBarred(sheet, before, rules) ??
    checkFeats(sheet, before?.feats ?? [])
  );
}
