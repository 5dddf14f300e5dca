import {
  clearable,
  field,
  fieldForEach,
  optional,
  patched,
  pickFields,
  rare,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { ABILITIES, HIGHEST_SCORE, LARGEST_MODIFIER, type Modifiers } from '../abilities.js';
import { changeLoss, lossAmount, type LossCause } from '../health/losses.js';
import {
  Character,
  LOSSES,
  MOST_COORDINATES,
  MOST_SPELLS,
  Sheet,
  STRAINS,
  type Tradition,
} from '../sheet/character.js';
import { MARK_TYPES } from '../sheet/mark.js';
import { Spell } from '../spells/spell.js';
import { NATURES } from '../words.js';

export const magicianLevel = field.integer(0, 100);

class GivenModifiers extends withFields(
  fieldForEach(ABILITIES, optional(field.integer(-LARGEST_MODIFIER, LARGEST_MODIFIER))),
) {}

const score = field.integer(1, HIGHEST_SCORE);
const spells = field.listOf(field.refByName(Spell), MOST_SPELLS);

/** The parts of a sheet that both creating and updating a character may leave out. */
export class SheetDetails extends withFields({
  modifiers: optional(field.nested(GivenModifiers), 'What each ability adds to a save'),
  toughness: optional(score, 'The score, before fatigue and damage'),
  dexterity: optional(score, 'The score'),
  luck: optional(field.integer(0, 20), 'The score, before any is spent'),
  hitPoints: clearable(field.integer(1, 10_000), 'The maximum'),
  cantrips: clearable(field.integer(0, LARGEST_MODIFIER), 'The skill of folk magic'),
  markType: optional(field.word(MARK_TYPES), 'The marks that a mystic’s source of power leaves'),
  strain: optional(field.word(STRAINS), 'What a mystic’s casting wears out'),
  spells: optional(spells),
  freeSpells: rare(
    optional(field.integer(0, MOST_SPELLS), 'Starting spells that the player may still choose'),
  ),
  texts: rare(optional(spells, 'The spells of which the character holds a text to study')),
  coordinates: rare(
    optional(field.listOf(field.name, MOST_COORDINATES), 'Places known to a Teleportation gate'),
  ),
  inSunlight: rare(optional(field.flag, 'Stands in direct sunlight, which one mark minds')),
  nature: rare(optional(field.word(NATURES), 'What it is, for the spells that mind. By default, unstated')),
  dead: optional(field.flag),
  fatigue: optional(lossAmount, 'Toughness lost to fatigue'),
  damage: optional(lossAmount, 'Toughness lost to damage'),
  mentalFatigue: rare(optional(lossAmount)),
  mentalDamage: rare(optional(lossAmount)),
  madness: optional(lossAmount, 'Madnesses received'),
  wounds: optional(lossAmount, 'Hit points lost'),
  luckSpent: rare(optional(lossAmount)),
}) {}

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
