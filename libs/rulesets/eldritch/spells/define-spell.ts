import {
  asPatch,
  clearable,
  defineCommand,
  field,
  hinted,
  IdResult,
  invalid,
  invalidField,
  NameAndId,
  newAliasedId,
  optional,
  pickFields,
  Refusal,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { updateSpell } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { CharacterUpdated } from '../characters/events.js';
import { SHADES, SPELL_TYPES } from '../words/magic.js';
import { CATALOGUE } from './descriptions/index.js';
import { Doing, effectIssues, type Entry } from './doing/doing.js';
import { SpellDefined, SpellFacts, SpellUpdated } from './events.js';
import { HIGHEST_RITUAL, isRitual, Spell } from './spell.js';

const spellLevel = field.integer(1, HIGHEST_RITUAL);
const spellTypes = field.listOf(field.word(SPELL_TYPES), SPELL_TYPES.length);
const effectList = field.fromSchema(
  Doing.properties.effects,
  'a list of what it does, as in a spell’s `effects`',
);
const LEFT_TO_JUDGE = 'What it does that Leyline does not keep. Players can read it';

function checkEffects(effects: Entry[] = []): Refusal | undefined {
  const issues = effectIssues(effects);
  return issues.length > 0 ? invalid(issues) : undefined;
}

class DefineSpell extends withFields(NameAndId, {
  level: spellLevel,
  shade: field.word(SHADES),
  types: optional(spellTypes),
  effects: optional(effectList),
  leftToJudge: hinted(optional(field.prose, LEFT_TO_JUDGE), { title: 'Left to the Judge' }),
}) {}

export const defineSpell = defineCommand({
  name: 'DefineSpell',
  summary: 'Adds a spell of this world’s own.',
  presentation: {
    title: 'New spell',
    topic: 'Spell list',
    keywords: 'define create add custom homebrew',
    use: 'seldom',
    headlines: [['The spell is added', 'good']],
  },
  role: 'judge',
  body: DefineSpell,
  result: IdResult,
  decide(command, world) {
    const id = checkEffects(command.effects) ?? newAliasedId(Spell, command, world);
    if (id instanceof Refusal) return id;
    world.record(
      Spell,
      id,
      SpellDefined({ ...pickFields(SpellFacts, command), types: [...new Set(command.types)] }),
    );
    return { id };
  },
});

class UpdateSpell extends asPatch(
  withFields({
    spell: field.refByName(Spell),
    reason: field.prose,
    name: optional(field.name),
    level: optional(spellLevel),
    shade: optional(field.word(SHADES)),
    types: optional(spellTypes),
    effects: optional(effectList),
    leftToJudge: hinted(clearable(field.prose, LEFT_TO_JUDGE), { title: 'Left to the Judge' }),
  }),
) {}

const knowing = (spell: string) => `knows/${spell}`;

/** A repertoire holds each spell's level, and only that of a world's own can change. */
export function repertoireTags({ repertoire }: Character): string[] {
  return repertoire.filter(({ spell }) => !CATALOGUE.has(spell)).map(({ spell }) => knowing(spell));
}

function relevel(spell: string, level: number, reason: string, world: RuleContext): void {
  for (const { id, retired, repertoire: known } of world.affected(Character, knowing(spell))) {
    const repertoire = known.map((each) => (each.spell === spell ? { spell, level } : each));
    if (!retired) world.record(Character, id, CharacterUpdated({ repertoire, reason }));
  }
}

export const updateOwnSpell = updateSpell({
  kind: Spell,
  body: UpdateSpell,
  correct(spell, command, world) {
    const { level = spell.level, types, reason } = command;
    if (isRitual({ level }) !== isRitual(spell))
      return invalidField('level', 'cannot make a ritual of a spell, or a spell of a ritual. Define another');
    const refusal = checkEffects(command.effects);
    if (refusal) return refusal;
    if (level !== spell.level) relevel(spell.id, level, reason, world);
    return SpellUpdated({
      ...pickFields(SpellFacts, command),
      ...(types && { types: [...new Set(types)] }),
      reason,
    });
  },
});
