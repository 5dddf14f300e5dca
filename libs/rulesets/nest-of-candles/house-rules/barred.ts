import {
  defineTable,
  closedObject,
  oneOf,
  refuse,
  Word,
  type Refusal,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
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

const Bar = closedObject({ kind: oneOf(['race', 'class']), name: Word, npcOnly: Type.Boolean() });

export const BARRED = defineTable({
  id: 'barred-races-and-classes',
  provenance: 'derived',
  source: `${TEXT}, house rule 5, with the eight specialist wizards named`,
  row: Bar,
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

type Calling = Pick<Sheet, 'race' | 'classes' | 'npc'>;

function bars({ kind, name, npcOnly }: Static<typeof Bar>, { race, classes, npc }: Calling): boolean {
  const held = { race: race === null ? [] : [race], class: Object.keys(classes) };
  return !(npcOnly && npc) && held[kind].some((each) => hasWord(each, name));
}

/** What it had `before` stays, though an amendment has barred it since. */
export function checkBarred(
  sheet: Calling,
  before: Calling | undefined,
  rules: WorldRules,
): Refusal | undefined {
  const barred = rules.table(BARRED).find((bar) => bars(bar, sheet) && !(before && bars(bar, before)));
  if (!barred) return undefined;
  const { kind, name, npcOnly } = barred;
  const why = npcOnly ? `Only an NPC can be of the ${kind} ${name}` : `This world has no ${kind} ${name}`;
  return refuse(`${kind}-barred`, `${why}. Choose another${kind === 'class' ? ', such as arcanist' : ''}.`);
}
