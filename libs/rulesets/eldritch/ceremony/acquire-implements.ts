import {
  closedObject,
  defineCommand,
  defineTable,
  field,
  hinted,
  integerBetween,
  invalid,
  oneRowEach,
  quantity,
  range,
  Refusal,
  required,
  rowWhere,
  term,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, inPlay } from '../characters/character.js';
import { HANDBOOK_SRD } from '../book.js';
import { ImplementsAcquired } from './events.js';
import { HIGHEST_IMPLEMENTS, traditionIssues } from './traditions.js';

export const IMPLEMENT_COSTS = defineTable({
  id: 'implement-costs',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({
    level: integerBetween(1, HIGHEST_IMPLEMENTS),
    gp: hinted(integerBetween(0, 1e9), { unit: 'gp' }),
  }),
  rows: [25, 100, 225, 625, 1225, 2500].map((gp, index) => ({ level: index + 1, gp })),
  fault: oneRowEach('level', range(1, HIGHEST_IMPLEMENTS), 'level'),
});

class AcquireImplements extends withFields({
  character: field.ref(Character),
  tradition: hinted(required(field.openWord(), 'From the table `traditions`'), {
    suggests: { table: 'traditions' },
  }),
  level: field.integer(1, HIGHEST_IMPLEMENTS),
}) {}

export const acquireImplements = defineCommand({
  name: 'AcquireImplements',
  summary: 'Gives a character a set of implements in place of any of that tradition, and reports its price.',
  presentation: {
    topic: 'Ceremonies',
    keywords: 'buy tools tradition',
    startsFrom: { character: { kind: 'ceremonialist' } },
    headlines: [['The implements are acquired', 'plain']],
    leads: ['cost'],
  },
  role: 'judge',
  body: AcquireImplements,
  result: Type.Object({
    tradition: term(),
    level: Type.Integer(),
    cost: quantity('gp', { description: 'In gp. The purse belongs to the game' }),
  }),
  decide({ character: id, tradition, level }, world) {
    const issues = traditionIssues(tradition, 'tradition', world.rules);
    const character = issues.length > 0 ? invalid(issues) : inPlay(id, world);
    if (character instanceof Refusal) return character;
    const cost = rowWhere(world.rules.table(IMPLEMENT_COSTS), (row) => row.level === level).gp;
    world.record(Character, id, ImplementsAcquired({ tradition, level, cost }));
    return { tradition, level, cost };
  },
});
