import { Clearable, field, patched, Optional, pickFields, type RuleContext } from '@leyline/kernel';
import { ABILITIES, HIGHEST_SCORE, LARGEST_MODIFIER, type Modifiers } from '../abilities.js';
import { changeLoss, lossAmount, type LossCause } from '../health/losses.js';
import {
  Character,
  LOSSES,
  MOST_COORDINATES,
  MOST_SPELLS,
  Sheet,
  STRAINS,
  type Strain,
  type Tradition,
} from '../sheet/character.js';
import { MARK_TYPES, type MarkType } from '../sheet/mark.js';
import { Spell } from '../spells/spell.js';
import { NATURES, type Nature } from '../words.js';

export const magicianLevel = field.integer(0, 100);

class GivenModifiers {}
for (const ability of ABILITIES) {
  Optional(field.integer(-LARGEST_MODIFIER, LARGEST_MODIFIER))(GivenModifiers.prototype, ability);
}

const score = field.integer(1, HIGHEST_SCORE);
const spells = field.listOf(field.refByName(Spell), MOST_SPELLS);

/** The parts of a sheet that both creating and updating a character may leave out. */
export class SheetDetails {
  @Optional(field.nested(GivenModifiers), 'What each ability adds to a save') modifiers?: Partial<Modifiers>;
  @Optional(score, 'The score, before fatigue and damage') toughness?: number;
  @Optional(score, 'The score') dexterity?: number;
  @Optional(field.integer(0, 20), 'The score, before any is spent') luck?: number;
  @Clearable(field.integer(1, 10_000), 'The maximum') hitPoints?: number | null;
  @Clearable(field.integer(0, LARGEST_MODIFIER), 'The skill of folk magic') cantrips?: number | null;
  @Optional(field.word(MARK_TYPES), 'The marks that a mystic’s source of power leaves') markType?: MarkType;
  @Optional(field.word(STRAINS), 'What a mystic’s casting wears out') strain?: Strain;
  @Optional(spells) spells?: string[];
  @Optional(field.integer(0, MOST_SPELLS), 'Starting spells that the player may still choose')
  freeSpells?: number;
  @Optional(spells, 'The spells of which the character holds a text to study') texts?: string[];
  @Optional(field.listOf(field.name, MOST_COORDINATES), 'Places known to a Teleportation gate')
  coordinates?: string[];
  @Optional(field.flag, 'Stands in direct sunlight, which one mark minds') inSunlight?: boolean;
  @Optional(field.word(NATURES), 'What it is, for the spells that mind. By default, unstated')
  nature?: Nature;
  @Optional(field.flag) dead?: boolean;
  @Optional(lossAmount, 'Toughness lost to fatigue') fatigue?: number;
  @Optional(lossAmount, 'Toughness lost to damage') damage?: number;
  @Optional(lossAmount) mentalFatigue?: number;
  @Optional(lossAmount) mentalDamage?: number;
  @Optional(lossAmount, 'Madnesses received') madness?: number;
  @Optional(lossAmount, 'Hit points lost') wounds?: number;
  @Optional(lossAmount) luckSpent?: number;
}

type Details = Readonly<SheetDetails> & { name?: string; tradition?: Tradition; level?: number };

/** The given details in the sheet's form. Modifiers that are left out stay as in `before`. */
export function writeDetails(details: Details, before: Modifiers): Partial<Sheet> {
  const distinct = (list?: string[]) => list && [...new Set(list)];
  return pickFields(Sheet, {
    ...details,
    modifiers: details.modifiers && patched(before, details.modifiers),
    spells: distinct(details.spells),
    texts: distinct(details.texts),
    coordinates: distinct(details.coordinates),
  });
}

export function writeLosses(id: string, details: SheetDetails, cause: LossCause, world: RuleContext): void {
  const character = world.get(Character, id);
  for (const loss of LOSSES)
    changeLoss(id, loss, (details[loss] ?? character[loss]) - character[loss], cause, world);
}
