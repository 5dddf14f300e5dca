import { expect, it } from '@jest/globals';
import { IsOptional, IsString, Matches } from 'class-validator';
import {
  after,
  CHARACTER,
  defineEvent,
  field,
  IdResult,
  idOf,
  kind,
  on,
  participationReducers,
  Ruleset,
  startsWith,
  Type,
  withFields,
} from '../public/index.js';
import { faultsOf } from './faults.js';

const Ghost = kind('ghost');
const event = (type: string, fields = {}, options: any = { tell: () => 'It happened.' }) =>
  defineEvent(type, 'Something happened.', fields, options);
const begins = (type: string, fields?: object, options?: object) =>
  startsWith(event(type, fields, options), (id) => ({ id }));

const collection = {
  path: 'lamps',
  schema: Type.Object({ id: Type.String() }),
  view: ({ id }: any) => ({ id }),
  facets: [],
};
const lamps = {
  kind: kind('lamp'),
  audience: { readers: 'everyone' },
  reducers: [begins('Made')],
  collection,
};
const command = {
  name: 'Light',
  summary: 'Lights it.',
  role: 'judge',
  body: withFields({}),
  result: IdResult,
  decide: () => ({ id: 'lamp' }),
};
const table = {
  id: 'oils',
  provenance: 'house',
  source: 'Ours',
  row: Type.Object({ hours: Type.Integer() }),
  rows: [{ hours: 1 }],
};
const sound = {
  id: 'lamps',
  name: 'Lamps',
  stateVersion: 1,
  aggregates: [lamps],
  commands: [command],
  tables: [table],
};

class OnlyDecorated {
  @IsString() oil: string;
}
class AlsoDecorated extends withFields({ oil: field.name }) {
  @IsOptional() @Matches(/oil$/) override oil: string;
}

const withAggregate = (changes: object) => ({ aggregates: [{ ...lamps, ...changes }] });
const withCollection = (changes: object) => withAggregate({ collection: { ...collection, ...changes } });
const withCommand = (changes: object) => ({ commands: [{ ...command, ...changes }] });
const withTable = (changes: object) => ({ tables: [{ ...table, ...changes }] });
const facet = (name: string, filter?: object) => ({ name, of: () => 1, filters: filter && [filter] });
const timer = { kind: 'dim', due: () => null, fire: () => undefined };
const characters = {
  kind: kind(CHARACTER),
  audience: { readers: 'judge' },
  reducers: [begins('Born'), ...participationReducers()],
};

const faults = (changes: object) => faultsOf(new Ruleset({ ...sound, ...changes } as any));

it('finds no fault in a sound ruleset', () => {
  expect(faults({})).toEqual([]);
});

it.each<[string, object]>([
  ['The id "My Lamps" must be', { id: 'My Lamps' }],
  ['It has no name', { name: ' ' }],
  ['stateVersion must be', { stateVersion: 0 }],
  ['must extend WorldOptions', { options: withFields({}) }],
  ['The kind "a/b" must be', withAggregate({ kind: kind('a/b') })],
  ['must be owner, everyone or judge', withAggregate({ audience: { readers: 'all' } })],
  ['only a character has one', withAggregate({ audience: { readers: 'owner', publicFields: [] } })],
  [
    'public field age is not',
    withAggregate({ ...characters, audience: { readers: 'owner', publicFields: ['age'] } }),
  ],
  ['no startsWith', withAggregate({ reducers: [on(event('Lit'))] })],
  ['no reducer for Lit, to which', withAggregate({ reactions: [after(event('Lit'), () => undefined)] })],
  [
    'no reducer for Found, which hides',
    withAggregate({ audience: { readers: 'everyone', hiddenOrRevealedBy: [event('Found')] } }),
  ],
  [
    'no reducer for CharacterRetired',
    withAggregate({ ...characters, reducers: characters.reducers.slice(0, -1) }),
  ],
  ['two dim timers', withAggregate({ timers: [timer, timer] })],
  ['The dim timer has no fire', withAggregate({ timers: [{ ...timer, fire: undefined }] })],
  ['two gauges called oil', withAggregate({ gauges: [facet('oil'), facet('oil')] })],
  ['under the id "brass"', withAggregate({ catalogue: new Map([['brass', { id: 'tin' }]]) })],
  ['event type "made" must be', withAggregate({ reducers: [begins('made')] })],
  ['Made has no tell', withAggregate({ reducers: [begins('Made', {}, {})] })],
  [
    'shows the field oil',
    withAggregate({ reducers: [begins('Made', {}, { tell: String, shownTo: { everyone: ['oil'] } })] }),
  ],
  [
    'field by that names a ghost',
    withAggregate({ reducers: [begins('Made', { by: Type.Array(idOf(Ghost)) })] }),
  ],
  ['field at that is a "Date"', withAggregate({ reducers: [begins('Made', { at: Type.Date() })] })],
  ['"tokens" is one of Leyline’s own', withCollection({ path: 'tokens' })],
  ['Two collections have the path', { aggregates: [lamps, { ...lamps, kind: kind('torch') }] }],
  ['view of a lamp has no id', withCollection({ schema: Type.Object({}) })],
  ['two facets called oil', withCollection({ facets: [facet('oil'), facet('oil')] })],
  [
    'filter limit, which every',
    withCollection({ facets: [facet('oil', { name: 'limit', takes: 'integer' })] }),
  ],
  ['filter by that takes a ghost', withCollection({ facets: [facet('by', { name: 'by', takes: Ghost })] })],
  ['command name "light it" must be', withCommand({ name: 'light it' })],
  ['ImportRoster is one of', withCommand({ name: 'ImportRoster' })],
  ['Light has no summary', withCommand({ summary: undefined })],
  ['role of Light must be', withCommand({ role: 'spectator' })],
  ['Light has no decide', withCommand({ decide: undefined })],
  ['Light has an async decide', withCommand({ decide: async () => ({}) })],
  ['body of Light must be a class', withCommand({ body: {} })],
  ['Light has a decorator of class-validator on oil', withCommand({ body: OnlyDecorated })],
  ['on oil, which is not run', withCommand({ body: AlsoDecorated })],
  ['has a field rolls', withCommand({ body: withFields({ rolls: field.flag }) })],
  ['field character that names a character', withCommand({ body: withFields({ character: field.actor }) })],
  ['result of Light must be a Type.Object', withCommand({ result: Type.String() })],
  ['cannot have 0 sides', withCommand({ rolls: { wick: 0 } })],
  ['no character to spend it', withCommand({ begin: String, resolve: String, plan: IdResult })],
  ['CreateCharacter has no field name', withCommand({ name: 'CreateCharacter' })],
  [
    'has no field reason',
    withCommand({ name: 'UpdateCharacter', body: withFields({ character: field.id }) }),
  ],
  ['rules name luck', { roster: { recorded: ['luck'] } }],
  ['is wrong in row 1', withTable({ rows: [{ hours: 'many' }] })],
  ['table lacks a row', withTable({ fault: () => 'lacks a row' })],
  ['has a provenance other', withTable({ provenance: 'guessed' })],
])('says: %s', (fault, changes) => {
  expect(faults(changes)).toEqual([expect.stringContaining(fault)]);
});

it('gives every fault at once', () => {
  expect(faults({ name: '', ...withTable({ source: '' }), ...withCommand({ role: '' }) })).toHaveLength(3);
});
