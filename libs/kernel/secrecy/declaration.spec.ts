import { describe, expect, it } from '@jest/globals';
import { Type } from '@sinclair/typebox';
import {
  CHARACTER,
  defineCollection,
  defineCommand,
  defineEvent,
  kind,
  nullable,
  objectShowing,
  Ruleset,
  startsWith,
} from '../index.js';
import { JUDGE, player, SPECTATOR, Tabletop } from '../testing/index.js';
import { conceal } from './conceal.js';

const text = Type.String();
const tell = (data: object) => `It held ${Object.keys(data).join(', ')}.`;
const Thing = kind(CHARACTER);

class Nothing {}

/** A world in which one event has happened, after a roll, to a thing that Ann plays. */
function happened(
  fields: any,
  shownTo: any,
  data: any,
  audience: any = { readers: 'owner', publicFields: [] },
) {
  const Happened = defineEvent('Happened', 'It happened.', fields, { shownTo, tell });
  const schema = Type.Object({ id: text });
  const collection = defineCollection(Thing, {
    path: 'things',
    schema,
    view: ({ id }) => ({ id }),
    facets: [],
  });
  const happen = defineCommand({
    name: 'Happen',
    summary: 'Makes it happen.',
    role: 'judge',
    body: Nothing,
    rolls: { fate: 6 },
    result: Type.Object({}),
    decide(_, world) {
      world.roll(Thing, 'ann', 'fate', 6);
      world.record(Thing, 'ann', Happened(data));
      return {};
    },
  });
  const aggregates = [
    { kind: Thing, audience, reducers: [startsWith(Happened, (id) => ({ id }))], collection },
  ];
  const game = new Tabletop(
    new Ruleset({
      id: 'things',
      name: 'Things',
      stateVersion: 1,
      aggregates,
      commands: [happen],
      tables: [],
    }),
  );
  game.send('Happen', { rolls: { fate: [4] } });
  const [judge, owner, other, spectator] = [JUDGE, player('ann'), player('bob'), SPECTATOR].map(
    (caller) => game.history(caller)[1]?.data,
  );
  expect(other).toEqual(spectator);
  return { game, judge, owner, other };
}

const dice = [{ purpose: 'fate', sides: 6, face: 4, given: true }];

describe('an event', () => {
  const fields = { name: text, mood: text, reason: text };
  const data = { name: 'Ann', mood: 'grim', reason: 'A plot' };

  it('gives each reader the fields declared for them, and the Judge all', () => {
    const { judge, owner, other } = happened(fields, { everyone: ['name'], owner: ['mood'] }, data);
    expect(judge).toEqual({ ...data, dice });
    expect(owner).toEqual({ name: 'Ann', mood: 'grim' });
    expect(other).toEqual({ name: 'Ann' });
  });

  it('is told from what the reader gets', () => {
    const { game } = happened(fields, { owner: ['name', 'mood'] }, data);
    expect(game.story(player('ann'))[1]).toBe('It held name, mood.');
  });

  it.each([{ readers: 'everyone' }, undefined])('that declares nothing is the Judge’s alone', (audience) => {
    expect(happened(fields, undefined, data, audience)).toMatchObject({ owner: undefined, other: undefined });
  });

  it('may be seen to happen, with none of its fields', () => {
    expect(happened(fields, { everyone: [] }, data, { readers: 'everyone' }).other).toEqual({});
  });

  it('keeps back an undeclared field at any depth, even when it is null', () => {
    const Curse = objectShowing(['theme'], { theme: text, nature: nullable(text) });
    const Item = objectShowing(['curses', 'byName'], {
      curses: Type.Array(Curse),
      byName: Type.Record(text, Curse),
      maker: text,
    });
    const item = {
      curses: [{ theme: 'ice', nature: null }],
      byName: { first: { theme: 'fire', nature: 'moths' } },
      maker: 'Bob',
    };
    expect(happened({ item: nullable(Item) }, { owner: ['item'] }, { item }).owner).toStrictEqual({
      item: { curses: [{ theme: 'ice' }], byName: { first: { theme: 'fire' } } },
    });
  });

  it('shows its dice only if it keeps nothing back, or names them', () => {
    const all = ['name', 'mood', 'reason'];
    const { owner, other } = happened(fields, { everyone: ['name'], owner: all }, data);
    expect([owner?.dice, other?.dice]).toEqual([dice, undefined]);
    expect(happened(fields, { owner: ['name'] }, data).owner).toEqual({ name: 'Ann' });
    expect(happened(fields, { owner: ['name', 'dice'] }, data).owner).toEqual({ name: 'Ann', dice });
  });

  it.each([
    ['item', Type.Object({ name: text })],
    ['item', Type.Array(nullable(Type.Object({ name: text })))],
    ['item', Type.Tuple([text])],
    ['item.curse', objectShowing(['curse'], { curse: Type.Object({ theme: text }) })],
  ])('cannot be defined to show %s without saying which of its fields', (path, item) => {
    expect(() => happened({ item }, { owner: ['item'] }, {})).toThrow(
      `Happened shows ${path} without naming`,
    );
  });

  it('cannot be meant for an owner where there is none', () => {
    expect(() => happened(fields, { owner: ['name'] }, data, { readers: 'everyone' })).toThrow(
      'Happened is shown to an owner',
    );
  });
});

describe('an object', () => {
  it('shows a field only if it passes that field’s test, also where its fields are spread', () => {
    const { properties } = objectShowing(
      ['cause'],
      { cause: text, note: text },
      { shownIf: { note: ({ cause }) => cause !== 'judge' } },
    );
    const held = ['spell', 'judge'].map((cause) => ({ cause, note: 'Pale' }));
    expect(conceal(Type.Array(Type.Object({ ...properties })), held, () => false)).toEqual([
      { cause: 'spell', note: 'Pale' },
      { cause: 'judge' },
    ]);
  });

  it('loses a field that its schema lacks', () => {
    const value = { inner: { id: 'a', reason: 'A plot' }, reason: 'A plot' };
    expect(conceal(Type.Object({ inner: Type.Object({ id: text }) }), value, () => false)).toEqual({
      inner: { id: 'a' },
    });
  });
});
