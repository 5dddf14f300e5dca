import {
  Clearable,
  defineCommand,
  field,
  Field,
  IdResult,
  invalidField,
  patched,
  Optional,
  pickFields,
  Patch,
  Refusal,
} from '@leyline/kernel';
import { shiftOf } from '@leyline/mechanics';
import { endConditions } from '../effects/conditions.js';
import { effects, scoreOf } from '../effects/effects.js';
import { changeHitPoints, setHealth } from '../health/health.js';
import { Character, inPlay, MOST_SPELLS, Sheet } from '../sheet/character.js';
import { BLANK_SHEET, CharacterCreated, CharacterUpdated } from '../sheet/events.js';
import { Spell } from '../spells/spell.js';

const points = field.integer(-10_000, 10_000);
const bonus = field.integer(-20, 100);
const count = field.integer(0, 1_000_000);

class Scores {
  @Optional(field.integer(1, 50)) int?: number;
  @Optional(field.integer(1, 50)) wis?: number;
}

class SheetDetails {
  @Optional(field.integer(0, 40), 'The character’s public level. By default its casting level, or 1')
  level?: number;
  @Optional(field.integer(0, 20), 'The highest spell level that it may cast; 0 for a novice')
  castingLevel?: number;
  @Optional(field.nested(Scores), 'The present scores. Each is 10 by default') abilities?: Scores;
  @Clearable(bonus, 'The whole modifier. Without it, the character cannot cast') spellcraft?: number | null;
  @Clearable(bonus, 'The whole modifier. Without it, the character cannot prepare potions') alchemy?:
    number | null;
  @Clearable(bonus, 'The whole modifier, if trained') useMagicDevice?: number | null;
  @Optional(bonus) treatInjury?: number;
  @Optional(bonus) will?: number;
  @Optional(bonus) fortitude?: number;
  @Optional(bonus) reflex?: number;
  @Optional(field.integer(1, 10_000), 'By default, the highest health given') maxHealth?: number;
  @Optional(field.integer(1, 10_000), 'Where healing stops. By default, the most hit points given')
  maxHitPoints?: number;
  @Optional(field.listOf(field.refByName(Spell), MOST_SPELLS), 'Those that it knows') spells?: string[];
  @Optional(field.flag, 'By default, true') sentient?: boolean;
  @Optional(count, 'How often it has drawn on an unwilling, sentient donor') corruption?: number;
  @Optional(count, 'The sentient donors that it has killed') victims?: number;
  @Optional(field.flag, 'The necromantic urge has taken hold') obsessed?: boolean;
}

function written(details: SheetDetails, before: Sheet['abilities']): Partial<Sheet> {
  const { abilities, spells, ...plain } = details;
  return {
    ...pickFields(Sheet, plain),
    ...(abilities && { abilities: patched(before, abilities) }),
    ...(spells && { spells: [...new Set(spells)] }),
  };
}

function checkMaxima({
  health,
  hitPoints,
  maxHealth,
  maxHitPoints,
}: SheetDetails & { health?: number; hitPoints?: number }): Refusal | undefined {
  if ((health ?? 0) > (maxHealth ?? Infinity)) return invalidField('health', 'must not be above maxHealth');
  return (hitPoints ?? 0) > (maxHitPoints ?? Infinity)
    ? invalidField('hitPoints', 'must not be above maxHitPoints')
    : undefined;
}

/** The scores beneath the effects, such that the sheet shows those `given`. */
function scoresShowing(given: Scores, character: Character): Sheet['abilities'] {
  const beneath = (ability: keyof Scores) => {
    const wanted = given[ability];
    if (wanted === undefined || wanted === scoreOf(character, ability)) return character.abilities[ability];
    return wanted - shiftOf(effects.influencesBorne(character), ability);
  };
  return { int: beneath('int'), wis: beneath('wis') };
}

class CreateCharacter extends SheetDetails {
  @Optional(field.id, 'By default, a free one made from the name') id?: string;
  @Field(field.name) name!: string;
  @Field(points, 'What casting drains') health!: number;
  @Field(points) hitPoints!: number;
}

export const createCharacter = defineCommand({
  name: 'CreateCharacter',
  summary: 'Brings a character into play, rested: a mage, a novice, or one who casts nothing.',
  role: 'judge',
  body: CreateCharacter,
  result: IdResult,
  decide(command, world) {
    const { castingLevel = 0, health, hitPoints, maxHealth = Math.max(1, health) } = command;
    const id = checkMaxima(command) ?? world.newId(Character, command);
    if (id instanceof Refusal) return id;
    const sheet = {
      ...BLANK_SHEET,
      level: Math.max(1, castingLevel),
      maxHealth,
      maxHitPoints: Math.max(1, hitPoints),
      ...written(command, BLANK_SHEET.abilities),
    };
    world.record(Character, id, CharacterCreated({ ...sheet, hitPoints }));
    setHealth(id, health, 'judge', world);
    return { id };
  },
});

@Patch
class UpdateCharacter extends SheetDetails {
  @Field(field.ref(Character)) character!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.name) name?: string;
  @Optional(points, 'At 0 or more, it wakes the character') health?: number;
  @Optional(points, 'Above 0, they raise the dead') hitPoints?: number;
}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. Use it for wounds and healing from the calling game, too.',
  role: 'judge',
  body: UpdateCharacter,
  rolls: { retain: 20 },
  result: IdResult,
  decide(command, world) {
    const before = inPlay(command.character, world);
    if (before instanceof Refusal) return before;
    const { id } = before;
    const { reason, health, hitPoints, maxHealth = Math.max(before.maxHealth, health ?? 0) } = command;
    const refusal = checkMaxima(command);
    if (refusal) return refusal;

    const changes = {
      ...written(command, before.abilities),
      ...(command.abilities && { abilities: scoresShowing(command.abilities, before) }),
      ...(maxHealth !== before.maxHealth && { maxHealth }),
    };
    const { maxHitPoints } = world.record(Character, id, CharacterUpdated({ ...changes, reason }));
    changeHitPoints(
      id,
      (hitPoints ?? Math.min(before.hitPoints, maxHitPoints)) - before.hitPoints,
      'judge',
      world,
    );
    if (hitPoints !== undefined && hitPoints < before.hitPoints) effects.endOn(id, 'harmed', world);
    if (hitPoints !== undefined && hitPoints > 0) endConditions(id, ['dead'], world);
    setHealth(id, health ?? Math.min(before.health, maxHealth), 'judge', world);
    if (health !== undefined && health >= 0) endConditions(id, ['needs-treatment', 'knocked-out'], world);
    return { id };
  },
});
