import { describe, expect, it } from '@jest/globals';
import { Type } from '@sinclair/typebox';
import {
  AnyCharacter,
  defineCommand,
  defineEvent,
  field,
  idOf,
  IdResult,
  kind,
  on,
  participationReducers,
  Ruleset,
  startsWith,
  term,
  withFields,
  type Participant,
} from '../public/index.js';
import { Tabletop } from '../testing/index.js';

interface Guest extends Participant {
  readonly keys: readonly string[];
}

const Guest = kind<Guest>(AnyCharacter.name);
const Stone = kind('stone');
const tell = () => 'It happened.';
const Arrived = defineEvent(
  'Arrived',
  '',
  { name: Type.String(), mood: term(), motto: Type.String() },
  { tell },
);
const KeyTaken = defineEvent('KeyTaken', '', { key: Type.String() }, { tell });
const Carved = defineEvent(
  'Carved',
  '',
  { text: Type.String(), character: Type.Optional(idOf(Guest)) },
  { tell },
);

class Arrive extends withFields({ id: field.id, name: field.name, motto: field.prose }) {}
class Hand extends withFields({ character: field.actor, to: field.ref(Guest), key: field.name }) {}
class Carve extends withFields({ character: field.actor, saysWhose: field.flag }) {}

const common = { summary: '', role: 'judge', result: IdResult } as const;

/** A studio's ruleset, with no code for erasure. */
const inn = new Ruleset({
  id: 'inn',
  name: 'Inn',
  stateVersion: 1,
  tables: [],
  aggregates: [
    {
      kind: Guest,
      audience: { readers: 'owner', publicFields: ['id', 'name'] },
      reducers: [
        startsWith(Arrived, (id, { name }): Guest => ({
          id,
          name,
          activity: null,
          retired: false,
          keys: [],
        })),
        on(KeyTaken, (guest: Guest, { key }) => ({ ...guest, keys: [...guest.keys, key] })),
        ...participationReducers<Guest>(),
      ],
    },
    { kind: Stone, audience: { readers: 'judge' }, reducers: [startsWith(Carved, (id) => ({ id }))] },
  ],
  commands: [
    defineCommand({
      ...common,
      name: 'Arrive',
      body: Arrive,
      decide: ({ id, name, motto }, world) => ({
        id: world.record(Guest, id, Arrived({ name, motto, mood: 'glad' })).id,
      }),
    }),
    defineCommand({
      ...common,
      name: 'Hand',
      body: Hand,
      decide: ({ to, key }, world) => ({ id: world.record(Guest, to, KeyTaken({ key })).id }),
    }),
    defineCommand({
      ...common,
      name: 'Carve',
      body: Carve,
      decide({ character, saysWhose }, world) {
        const text = `Here lies ${world.get(Guest, character).name}`;
        return world.record(Stone, 'first', Carved({ text, ...(saysWhose && { character }) }));
      },
    }),
  ],
});

function withGuests(): Tabletop {
  const game = new Tabletop(inn);
  game.send('Arrive', { id: 'one', name: 'Ada', motto: 'Onward' });
  game.send('Arrive', { id: 'two', name: 'Bo', motto: 'Onward' });
  return game;
}

const dataOf = ({ log }: Tabletop, { type }: { type: string }) =>
  log.filter((event) => event.type === type).map(({ data }) => data);

describe('an erasure in a ruleset that has no code for it', () => {
  it('takes every string for free text but a term, and only those of the character', async () => {
    const game = withGuests();
    await game.erase('one');
    expect(dataOf(game, Arrived)).toEqual([
      { name: '[erased]', motto: '[erased 2]', mood: 'glad' },
      { name: 'Bo', motto: 'Onward', mood: 'glad' },
    ]);
    expect(game.journal.entries[0]?.body).toEqual({ id: 'one', name: '[erased]', motto: '[erased 2]' });
  });

  it('erases what another’s command gave it, and leaves what it gave another', async () => {
    const game = withGuests();
    game.send('Hand', { character: 'two', to: 'one', key: 'Attic' });
    game.send('Hand', { character: 'one', to: 'two', key: 'Cellar' });
    await game.erase('one');
    expect(dataOf(game, KeyTaken)).toEqual([{ key: '[erased 3]' }, { key: 'Cellar' }]);
    expect(game.journal.entries.slice(2, 4)).toMatchObject([
      { body: { key: '[erased 3]' } },
      { body: { key: 'Cellar' } },
    ]);
  });

  it('follows text into another aggregate that says whose it is', async () => {
    const game = withGuests();
    game.send('Carve', { character: 'one', saysWhose: true });
    await game.erase('one');
    expect(dataOf(game, Carved)).toEqual([{ text: '[erased 3]', character: 'one' }]);
  });

  it('fails a test, by the field, where a name was copied without that', async () => {
    const game = withGuests();
    game.send('Carve', { character: 'one', saysWhose: false });
    await expect(game.erase('one')).rejects.toThrow('outlasts its erasure, in Carved.text.');
  });
});
