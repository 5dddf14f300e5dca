import {
  defineCommand,
  field,
  hinted,
  invalid,
  invalidField,
  optional,
  pickFields,
  rare,
  Refusal,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkNotRitual } from '../ceremony/preparation.js';
import { traditionIssues } from '../ceremony/traditions.js';
import { Character, inPlay } from '../characters/character.js';
import { spellProficiency } from '../characters/proficiencies.js';
import { checkRoom, gain, OBJECT_NAME, UNNAMED_OBJECT } from '../holdings/holdings.js';
import { ItemView, itemView } from '../holdings/item-view.js';
import { trace } from '../holdings/purification.js';
import { TALISMAN_TYPES, TRINKET_KINDS, type Item } from '../holdings/state.js';
import { talismanType } from '../holdings/talismans.js';
import { Skills } from '../research/skills.js';
import { Spell } from '../spells/spell.js';
import { HIGHEST_BONUS, talismanPrice, trinketCost } from './costs.js';

class PlaceItem extends withFields({
  character: required(field.ref(Character), 'Who finds or buys it'),
  tradition: hinted(field.openWord(), { suggests: { table: 'traditions' } }),
  name: optional(field.name, OBJECT_NAME),
  spell: optional(field.refByName(Spell), 'Of a trinket'),
  kind: optional(field.word(TRINKET_KINDS), 'Of a trinket; by default, disposable'),
  empty: optional(field.flag, 'Of a rechargeable trinket'),
  maker: optional(field.ref(Character), 'Of a trinket; by default, a stranger'),
  bonus: optional(field.integer(1, HIGHEST_BONUS, 'modifier'), 'Of a talisman'),
  types: optional(field.listOf(talismanType, TALISMAN_TYPES.length, 1), 'Of a talisman'),
  crafting: rare(optional(field.openWord(spellProficiency), 'The proficiency that its form shows')),
  knowledge: rare(optional(field.openWord(spellProficiency), 'The proficiency that its symbols show')),
  identified: optional(field.flag, 'The character knows what it is'),
  reason: optional(field.prose),
}) {}

type Magic = Pick<Item, 'baseCost' | 'trinket' | 'talisman'>;

function asTrinket(spell: Spell, command: PlaceItem, world: RuleContext): Magic | Refusal {
  const { kind = 'disposable', empty = false, maker = null, bonus, types } = command;
  if (bonus !== undefined || types)
    return invalidField('spell', 'is for a trinket, and `bonus` and `types` for a talisman');
  if (empty && kind === 'disposable') return invalidField('empty', 'is only for a rechargeable trinket');
  const trinket = { kind, spell: spell.id, charged: !empty, maker };
  return checkNotRitual(spell) ?? { baseCost: trinketCost(spell, kind, world.rules), trinket };
}

function asTalisman(
  { bonus, types: asked, kind, empty, maker }: PlaceItem,
  world: RuleContext,
): Magic | Refusal {
  if (bonus === undefined || !asked || (kind ?? empty ?? maker) !== undefined) {
    return invalidField(
      'spell',
      'is required for a trinket; a talisman takes bonus and types, and no kind, empty or maker',
    );
  }
  const types = TALISMAN_TYPES.filter((type) => asked.includes(type));
  return { baseCost: talismanPrice(bonus, types.length, world.rules).cost, talisman: { bonus, types } };
}

export const placeItem = defineCommand({
  name: 'PlaceItem',
  summary:
    'Puts a found or bought trinket (give `spell`) or talisman (give `bonus` and `types`) in a character’s hands.',
  presentation: {
    title: 'Grant a trinket or talisman',
    topic: 'Items',
    keywords: 'give loot treasure found bought',
    headlines: [['The item is granted', 'plain']],
    leads: ['item'],
  },
  role: 'judge',
  body: PlaceItem,
  result: Type.Object({ item: ItemView }),
  decide(command, world) {
    const { character, tradition, name = UNNAMED_OBJECT, spell, maker, identified, reason } = command;
    const issues = traditionIssues(tradition, 'tradition', world.rules);
    const holder = issues.length > 0 ? invalid(issues) : inPlay(character, world);
    if (holder instanceof Refusal) return holder;
    const magic =
      spell === undefined ? asTalisman(command, world) : asTrinket(world.get(Spell, spell), command, world);
    if (magic instanceof Refusal) return magic;
    const refusal = checkRoom(holder);
    if (refusal) return refusal;
    trace(magic, character, world);
    const item: Omit<Item, 'id'> = {
      name,
      known: identified || maker === character ? 'everything' : 'nothing',
      tradition,
      ...magic,
      ...pickFields(Skills, command),
      inspections: [],
    };
    const found = gain(character, item, { cause: 'found', ...(reason !== undefined && { reason }) }, world);
    return { item: itemView(found, character) };
  },
});
