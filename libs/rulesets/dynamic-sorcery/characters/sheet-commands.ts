import {
  asPatch,
  clearable,
  defineCommand,
  field,
  hinted,
  IdResult,
  invalidField,
  NEW_ID,
  optional,
  patched,
  pickFields,
  rare,
  Refusal,
  required,
  withFields,
} from '@leyline/kernel/public';
import { shiftOf } from '@leyline/mechanics';
import { endConditions } from '../effects/conditions.js';
import { effects, scoreOf } from '../effects/effects.js';
import { changeHitPoints, setHealth } from '../health/health.js';
import { Character, inPlay, MOST_SPELLS, Sheet, SHEET_FIELDS } from '../sheet/character.js';
import { BLANK_SHEET, CharacterCreated, CharacterUpdated } from '../sheet/events.js';
import { Spell } from '../spells/spell.js';

const points = field.integer(-10_000, 10_000);
const bonus = field.integer(-20, 100);

class Scores extends withFields({
  int: optional(field.integer(1, 50)),
  wis: optional(field.integer(1, 50)),
}) {}

class SheetDetails extends withFields({
  level: optional(field.integer(0, 40), 'The character’s public level. By default its casting level, or 1'),
  castingLevel: SHEET_FIELDS.castingLevel,
  abilities: optional(field.nested(Scores), 'The present scores. Each is 10 by default'),
  spellcraft: hinted(clearable(bonus, 'The whole modifier. Without it, the character cannot cast'), {
    unit: 'modifier',
  }),
  alchemy: hinted(clearable(bonus, 'The whole modifier. Without it, the character cannot prepare potions'), {
    unit: 'modifier',
  }),
  useMagicDevice: hinted(clearable(bonus, 'The whole modifier, if trained'), { unit: 'modifier' }),
  treatInjury: hinted(optional(bonus), { unit: 'modifier' }),
  will: hinted(optional(bonus), { unit: 'modifier' }),
  fortitude: hinted(optional(bonus), { unit: 'modifier' }),
  reflex: hinted(optional(bonus), { unit: 'modifier' }),
  maxHealth: hinted(optional(field.integer(1, 10_000), 'By default, the highest health given'), {
    title: 'Full health',
    rare: true,
  }),
  maxHitPoints: hinted(
    optional(field.integer(1, 10_000), 'Where healing stops. By default, the most hit points given'),
    { title: 'Full hit points', rare: true },
  ),
  spells: optional(field.listOf(field.refByName(Spell), MOST_SPELLS), 'Those that it knows'),
  sentient: hinted(optional(field.flag, 'By default, yes'), { rare: true, yesOrNo: true }),
  corruption: SHEET_FIELDS.corruption,
  victims: rare(SHEET_FIELDS.victims),
  obsessed: rare(SHEET_FIELDS.obsessed),
}) {}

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
  if ((health ?? 0) > (maxHealth ?? Infinity))
    return invalidField('health', 'must not be above the maximum health');
  return (hitPoints ?? 0) > (maxHitPoints ?? Infinity)
    ? invalidField('hitPoints', 'must not be above the maximum hit points')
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

class CreateCharacter extends withFields(SheetDetails, {
  id: NEW_ID,
  name: field.name,
  health: required(points, 'What casting drains'),
  hitPoints: points,
}) {}

export const createCharacter = defineCommand({
  name: 'CreateCharacter',
  summary: 'Brings a character into play, rested: a mage, a novice, or one who casts nothing.',
  presentation: {
    title: 'New character',
    topic: 'Characters',
    keywords: 'create add npc player',
    headlines: [['The character enters play', 'good']],
  },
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

class UpdateCharacter extends asPatch(
  withFields(SheetDetails, {
    character: field.ref(Character),
    reason: field.prose,
    name: optional(field.name),
    health: optional(points, 'At 0 or more, it wakes the character'),
    hitPoints: optional(points, 'Above 0, they raise the dead'),
  }),
) {}

export const updateCharacter = defineCommand({
  name: 'UpdateCharacter',
  summary: 'Changes the given parts of a sheet. Use it for wounds and healing, too.',
  presentation: {
    title: 'Edit sheet',
    topic: 'Characters',
    keywords: 'update change correct level up abilities scores rename',
    use: 'often',
    headlines: [['The sheet is changed', 'plain']],
  },
  role: 'judge',
  body: UpdateCharacter,
  rolls: { retain: { title: 'Save to keep memorized spells', sides: 20, rare: true } },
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
