import { describe, expect, it } from '@jest/globals';
import type { World } from './api.fixture.js';
import { corrupt } from './history.fixture.js';
import { pathsOf, send, sheets } from './roster.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();

describe('Foundry actors (synthetic)', () => {
  const values = (group: object) =>
    Object.fromEntries(Object.entries(group).map(([key, value]) => [key, { value }]));
  const system = {
    details: { class: 'Occultist', level: 5, alignment: 'Chaotic', biography: '<p>Unread</p>' },
    scores: values({ str: 9, int: 16, wis: 13, dex: 0, con: 11, cha: 12 }),
    hp: { hd: '5d4', value: 9, max: 14 },
    saves: values({ death: 8, wand: 11, paralysis: 11, breath: 14, spell: 13 }),
  };
  const items = [
    { name: 'Choking Grip', type: 'spell' },
    { name: 'Magic Missile of Elsewhere', type: 'spell' },
    { name: 'Performance: Chanting', type: 'ability' },
    { name: 'Dagger', type: 'weapon' },
  ];
  const actor = { name: 'Neferu', type: 'character', system, items };
  const post = (world: World, body: unknown, query = '') =>
    world.request('POST', `/roster/foundry${query}`, { body });

  it('warn of a spell without a name', async () => {
    const { body } = await post(await served.api.createWorld(), { ...actor, items: [{ type: 'spell' }] });
    expect(body).toMatchObject({ created: 1, warnings: [{ path: 'actor 1, items[0].name' }] });
  });

  it('become sheets, from old files and new, with a warning for an unknown spell', async () => {
    const asText = JSON.parse(JSON.stringify(system), (_, value) =>
      typeof value === 'number' ? String(value) : value,
    );
    const older = {
      name: 'Older',
      data: { ...asText, details: { ...asText.details, alignment: 'C' } },
      items,
    };
    const world = await served.api.createWorld();
    const { body } = await post(world, [actor, older]);
    expect(body).toMatchObject({
      created: 2,
      warnings: [
        { path: 'actor 1, items', message: expect.stringContaining('Elsewhere') },
        { path: 'actor 2, items' },
      ],
    });
    const [neferu, old] = await sheets(world);
    expect(neferu).toMatchObject({
      kind: 'ceremonialist',
      class: 'occultist',
      traditions: ['chthonic'],
      level: 5,
      alignment: 'chaotic',
      abilities: { int: 16, dex: 10 },
      hitPoints: 9,
      maxHitPoints: 14,
      saves: { death: 8, staffs: 11, blast: 14, spells: 13 },
      repertoire: ['choking-grip'],
      proficiencies: { 'performance (chanting)': 1 },
    });
    expect({ ...old, id: 'neferu', name: 'Neferu' }).toEqual(neferu);

    await corrupt(world, 3, 'neferu');
    await post(world, { ...actor, system: { ...system, details: { ...system.details, level: 6 } } });
    expect(await sheets(world)).toMatchObject([{ level: 6, corruption: 3 }, { level: 5 }]);
  });

  it('have each faulty field named as the file names it', async () => {
    const faulty = {
      ...actor,
      name: 'Faulty',
      system: { ...system, scores: values({ wis: 'wise' }), details: { level: -1, alignment: 'Good' } },
    };
    const world = await served.api.createWorld();
    const { status, body } = await post(world, [actor, faulty], '?dryRun=true');
    expect([status, body.errors.map(({ path }) => path).sort()]).toEqual([
      400,
      [
        'actor 2, system.details.alignment',
        'actor 2, system.details.level',
        'actor 2, system.scores.wis.value',
      ],
    ]);
    for (const nonsense of [7, [null], {}, { name: { a: 1 }, system: [], items: 3 }])
      expect((await post(world, nonsense)).status).toBe(400);
    expect((await post(world, Array(20_001).fill({}))).status).toBe(413);
  });

  const having = (parts: object, names: string[] = []) => ({
    ...actor,
    system: { ...system, ...parts },
    items: names.map((name) => ({ name, type: 'ability' })),
  });
  const MAGE = { details: { class: 'Mage', level: 10, alignment: 'Neutral' } };

  async function imported(json: unknown) {
    const world = await served.api.createWorld();
    const { body } = await post(world, json);
    return { world, body, sheet: (await sheets(world))[0] };
  }

  it.each([
    [{ saves: values({ wand: 16, implements: 8, breath: 15, blast: 12 }) }, { staffs: 8, blast: 12 }],
    [{ saves: values({ wand: 11, implements: -1, breath: 15 }) }, { staffs: 11, blast: 15 }],
    [{ saves: values({ implements: -1, death: 10 }), save: { mod: 2 } }, { death: 8 }],
  ])('have the saves that Foundry rolls against: %j', async (parts, saves) => {
    expect((await imported(having(parts))).sheet.saves).toEqual(saves);
  });

  it.each([
    [true, 'spellcaster'],
    [false, 'none'],
  ])('without spell items, and with spells enabled %s, are of the kind %s', async (enabled, kind) => {
    const details = { ...MAGE.details, class: 'Elven Enchanter' };
    expect((await imported(having({ details, spells: { enabled } }))).sheet).toMatchObject({ kind });
  });

  const BLANK = having({ details: { class: 'Hedge Priest', level: 6, alignment: '' } });

  it('are neutral if they are new and have no alignment, and casters once they have spells', async () => {
    const { world, body, sheet } = await imported(BLANK);
    expect(pathsOf(body.warnings)).toEqual(['actor 1, system.details.alignment']);
    expect(sheet).toMatchObject({ alignment: 'neutral', kind: 'none' });
    expect((await post(world, { ...BLANK, items: [items[0]] })).body).toMatchObject({
      changes: [{ fields: ['kind', 'repertoire'] }],
      warnings: [{ path: 'actor 1, system.details.class' }],
    });
  });

  it.each([
    ['no items', []],
    ['only an unknown spell', [items[1]]],
  ])(
    'with %s, no alignment and a class that tells nothing leave those parts of a sheet alone',
    async (_, held) => {
      const world = await served.api.createWorld();
      const set = {
        kind: 'ceremonialist',
        alignment: 'lawful',
        repertoire: ['bane'],
        proficiencies: { healing: 1 },
      };
      await world.send('CreateCharacter', { name: 'Neferu', level: 5, hitPoints: 9, ...set });
      expect((await post(world, { ...BLANK, items: held })).body.warnings).toHaveLength(held.length);
      expect(await sheets(world)).toMatchObject([{ ...set, level: 6 }]);
    },
  );

  it('have a warning for each proficiency that no rule reads', async () => {
    const read = [
      'Black Lore',
      'Master of Charms & Illusions',
      'Performance: Musical Instrument',
      'Craft: Smithing',
    ];
    const names = [
      'Riding',
      'Riding',
      'Craft: Bowyer',
      'x'.repeat(65),
      ...read,
      'Elementalism: Air',
      'Healing',
    ];
    const { body, sheet } = await imported(having({}, names));
    expect(pathsOf(body.warnings)).toEqual([0, 2, 3].map((index) => `actor 1, items[${index}].name`));
    expect(sheet.proficiencies).toMatchObject({ riding: 2, healing: 1 });
  });

  it('cast with the proficiencies that Foundry names otherwise', async () => {
    const lore = having(MAGE, ['Black Lore']);
    const { world } = await imported({
      ...lore,
      items: [...lore.items, { name: 'Animate Dead', type: 'spell' }],
    });
    const { result } = await world.send('CastSpell', { character: 'neferu', spell: 'animate-dead' });
    expect(result).toMatchObject({ effectLevel: 12 });
  });

  it('are refused if one is a monster', async () => {
    const wight = { name: 'Wight', type: 'monster', system: { details: { alignment: 'Chaotic' } } };
    const { body, sheet } = await imported([actor, wight]);
    expect(body.errors).toEqual([
      { path: 'actor 2', message: expect.stringMatching(/^is a monster, "Wight"/) },
    ]);
    expect(sheet).toBeUndefined();
  });

  const [ONE, OTHER] = ['AAAAbbbb00001111', 'CCCCdddd22223333'];

  it.each([
    ['_id', { _id: ONE }],
    ['the source that Export Data gives', { _id: null, _stats: { exportSource: { uuid: `Actor.${ONE}` } } }],
  ])('are known by %s through a change of name', async (_, identity) => {
    const { world } = await imported({ ...actor, _id: ONE });
    const { body } = await post(world, { ...actor, ...identity, name: 'Neferu the Pale' });
    expect(body).toMatchObject({ created: 0, changes: [{ id: 'neferu', fields: ['name'] }] });

    await world.send('UpdateCharacter', { character: 'neferu', name: 'The Pale One', reason: 'Play' });
    for (const name of ['Neferu the Pale', 'Neferu']) await post(world, { ...actor, ...identity, name });
    expect(await sheets(world)).toMatchObject([{ name: 'The Pale One' }]);
  });

  it('of one name are as many characters as they have ids', async () => {
    const second = { ...having(MAGE), _id: OTHER };
    const { world } = await imported({ ...actor, _id: ONE });
    expect((await post(world, second)).body).toMatchObject({
      created: 1,
      warnings: expect.arrayContaining([
        { path: 'actor 1, name', message: expect.stringContaining('neferu') },
      ]),
    });
    expect((await post(world, [second, { ...actor, _id: ONE }])).body).toMatchObject({
      updated: 2,
      changes: [],
    });
    expect(pathsOf((await post(world, [second, second])).body.errors)).toEqual(['actor 2, _id']);
  });

  it('find by name a character that was imported without an id, and are known by theirs from then on', async () => {
    const world = await served.api.createWorld();
    await send(world, 'id,name,kind,level,alignment\nnpc-4,Neferu,none,1,chaotic');
    for (const name of ['Neferu', 'Nefer']) await post(world, { ...actor, _id: ONE, name });
    expect(await sheets(world)).toMatchObject([{ id: 'npc-4', name: 'Nefer', level: 5 }]);
  });
});
