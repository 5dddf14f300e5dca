import {
  clearable,
  field,
  fieldForEach,
  hinted,
  invalidField,
  optional,
  pickFields,
  rare,
  Refusal,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkFeats } from '../binding/feats.js';
import { className, halves } from '../fields.js';
import { checkBarred } from '../house-rules/barred.js';
import { alignmentWord } from '../sheet/alignment.js';
import {
  HIGHEST_LEVEL,
  MOST_CLASSES,
  MOST_SPELLS,
  Sheet,
  type KnownSpell,
  SHEET_FIELDS,
} from '../sheet/character.js';
import { MOST_DAMAGE, MOST_HIT_POINTS } from '../sheet/hit-points.js';
import { spellName } from '../spells/catalogue.js';
import { levelOn, Spell } from '../spells/spell.js';
import { ABILITIES, HIGHEST_SCORE } from '../terms/abilities.js';
import { checkLoa } from '../vaudin/loa.js';

export const characterLevel = field.integer(1, HIGHEST_LEVEL);

class Scores extends withFields(fieldForEach(ABILITIES, optional(field.integer(0, HIGHEST_SCORE)))) {}

/** The parts of a sheet that both creating and updating a character may leave out. */
export class SheetDetails extends withFields({
  classes: hinted(
    optional(
      field.mapOf(className, characterLevel, MOST_CLASSES),
      'Levels by class; together, `level` at most',
    ),
    { suggests: { table: 'class-advances' } },
  ),
  race: clearable(field.openWord()),
  npc: hinted(optional(field.flag, 'No player’s character, and so free to be a wizard'), {
    title: 'Non-player character',
    rare: true,
  }),
  alignment: optional(alignmentWord),
  hasSoul: hinted(
    optional(field.flag, 'By default, yes. An animal or a plant has none, nor has one whose soul is away'),
    { rare: true, yesOrNo: true },
  ),
  deity: clearable(field.name),
  abilities: optional(field.nested(Scores), 'The present scores, after any drain or effect'),
  feats: optional(field.listOf(field.openWord(), 100), 'Such as Craft Magic Item'),
  maxHitPoints: hinted(optional(field.integer(1, MOST_HIT_POINTS), 'By default, 1 a level'), {
    title: 'Full hit points',
  }),
  damage: optional(field.integer(0, MOST_DAMAGE), 'Hit points lost'),
  fortitude: SHEET_FIELDS.fortitude,
  reflex: SHEET_FIELDS.reflex,
  will: SHEET_FIELDS.will,
  diplomacy: SHEET_FIELDS.diplomacy,
  levelsEarned: optional(field.integer(0, HIGHEST_LEVEL), 'Levels that experience has earned'),
  inTown: hinted(optional(field.flag, 'Training needs it. By default, yes'), { rare: true, yesOrNo: true }),
  loa: hinted(clearable(field.openWord(), 'A vaudin’s, from the table `loa-aspects`'), {
    suggests: { table: 'loa-aspects' },
  }),
  hasSpellbook: hinted(optional(field.flag, 'An arcanist has the spellbook at hand. By default, yes'), {
    rare: true,
    yesOrNo: true,
  }),
  spells: optional(field.listOf(spellName, MOST_SPELLS), 'An arcanist’s spellbook, in order'),
  spellLevels: optional(halves(0, 100_000), 'An arcanist’s spell levels that are not yet spent'),
  reservedLevels: rare(optional(halves(0, 100_000), 'Those set aside for research')),
}) {}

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
