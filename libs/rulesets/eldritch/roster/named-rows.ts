import { quote, refuse, type Refusal, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import { TRADITIONS } from '../ceremony/traditions.js';
import { Character } from '../characters/character.js';
import { CASTER_CLASSES } from '../characters/classes.js';
import { WEAKNESSES } from '../characters/weakness-table.js';
import { SPELL_POINTS } from '../spellsinging/spell-points.js';

/** A part of the sheet whose words are looked up in a table. */
interface Lookup {
  readonly part: string;
  onSheet(character: Character): readonly string[];
  inTable(rules: WorldRules): string[];
}

const LOOKUPS: readonly Lookup[] = [
  {
    part: 'class',
    onSheet: (character) => (character.class === undefined ? [] : [character.class]),
    inTable: (rules) => rules.table(CASTER_CLASSES).map((row) => row.class),
  },
  {
    part: 'progression',
    onSheet: ({ progression }) => (progression === undefined ? [] : [progression]),
    inTable: (rules) => rules.table(SPELL_POINTS).map(({ progression }) => progression),
  },
  {
    part: 'tradition',
    onSheet: ({ traditions }) => traditions,
    inTable: (rules) => rules.table(TRADITIONS).map(({ tradition }) => tradition),
  },
  {
    part: 'weakness',
    onSheet: ({ weaknesses }) => Object.keys(weaknesses),
    inTable: (rules) => rules.table(WEAKNESSES).map(({ weakness }) => weakness),
  },
];

const tagOf = (part: string, word: string) => `${part}/${word}`;

export function rowTags(character: Character): string[] {
  const tags = [];
  for (const lookup of LOOKUPS)
    for (const word of lookup.onSheet(character)) tags.push(tagOf(lookup.part, word));
  return tags;
}

/** An amended table keeps each row that a sheet names. */
export function checkRowsKept(world: RuleContext, before: WorldRules): Refusal | undefined {
  for (const lookup of LOOKUPS) {
    const kept = lookup.inTable(world.rules);
    for (const word of lookup.inTable(before).filter((each) => !kept.includes(each))) {
      const [holder] = world.tagged(Character, tagOf(lookup.part, word));
      if (!holder) continue;
      const wayOut = holder.retired ? 'Keep its row.' : 'Keep its row, or change the sheet first.';
      return refuse('in-use', `${holder.name} has the ${lookup.part} ${quote(word)}. ${wayOut}`);
    }
  }
  return undefined;
}
