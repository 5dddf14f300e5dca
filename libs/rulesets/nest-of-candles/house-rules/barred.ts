import { defineTable, exactly, oneOf, refuse, Word, type Refusal, type WorldRules } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { TEXT } from '../book.js';
import { hasWord } from '../fields.js';
import type { Sheet } from '../sheet/character.js';

const WIZARDS = [
  'wizard',
  'abjurer',
  'conjurer',
  'diviner',
  'enchanter',
  'evoker',
  'illusionist',
  'necromancer',
  'transmuter',
];

export const BARRED = defineTable({
  id: 'barred-races-and-classes',
  provenance: 'derived',
  source: `${TEXT}, house rule 5, with the eight specialist wizards named`,
  row: exactly({ kind: oneOf(['race', 'class']), name: Word, npcOnly: Type.Boolean() }),
  rows: [
    { kind: 'race', name: 'gnome', npcOnly: false },
    { kind: 'race', name: 'halfling', npcOnly: false },
    { kind: 'class', name: 'sorcerer', npcOnly: false },
    ...WIZARDS.map((name) => ({ kind: 'class' as const, name, npcOnly: true })),
  ],
  fault: (rows) =>
    new Set(rows.map(({ kind, name }) => `${kind} ${name}`)).size < rows.length
      ? 'must have one row for each race or class'
      : undefined,
});

export function checkBarred(
  sheet: Pick<Sheet, 'race' | 'classes' | 'npc'>,
  rules: WorldRules,
): Refusal | undefined {
  const held = { race: sheet.race === null ? [] : [sheet.race], class: Object.keys(sheet.classes) };
  const barred = rules
    .table(BARRED)
    .find(
      ({ kind, name, npcOnly }) => !(npcOnly && sheet.npc) && held[kind].some((each) => hasWord(each, name)),
    );
  if (!barred) return undefined;
  const { kind, name, npcOnly } = barred;
  const why = npcOnly ? `Only an NPC can be of the ${kind} ${name}` : `This world has no ${kind} ${name}`;
  return refuse(`${kind}-barred`, `${why}. Choose another${kind === 'class' ? ', such as arcanist' : ''}.`);
}
