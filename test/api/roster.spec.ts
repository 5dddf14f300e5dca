import { describe, expect, it } from '@jest/globals';
import { schemaOf } from '@leyline/kernel';
import { range } from '@leyline/kernel';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { columnsOf, CREATE, labelColumn } from '../../libs/roster/columns.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { corrupt, undo } from './history.fixture.js';
import { send, sheets } from './roster.fixture.js';
import { servedOnAnyDatabase } from './serve.fixture.js';

const served = servedOnAnyDatabase();

const HEADER = [
  'name',
  'kind',
  'level',
  'alignment',
  'wis',
  'tradition',
  'implements',
  'repertoire',
  'corruption',
];
const BALDUR = [
  'Baldur "the Bold", Jr',
  'ceremonialist',
  '7',
  'lawful',
  '11',
  'chthonic',
  '4',
  'Animate Dead; choking grip',
  '2',
];
const ZOE = ['Zoë', 'none', '1', 'neutral', '', '', '', '', ''];
const TABLE = [HEADER, BALDUR, ZOE];

const withCell = (row: string[], heading: string, text: string) => row.with(HEADER.indexOf(heading), text);

async function enrolled(file: string | Uint8Array = stringify(TABLE)) {
  const world = await served.api.createWorld();
  const answer = await send(world, file);
  expect(answer.body).toMatchObject({ updated: 0, position: expect.any(Number) });
  return Object.assign(world, { report: answer.body });
}

describe('a CSV roster', () => {
  it('creates its characters in one command, which can be undone', async () => {
    const world = await enrolled();
    expect(world.report).toMatchObject({ created: 2, warnings: [] });
    expect(await sheets(world)).toMatchObject([
      {
        id: 'baldur-the-bold-jr',
        name: BALDUR[0],
        level: 7,
        abilities: { wis: 11, str: 10 },
        traditions: ['chthonic'],
        implements: { chthonic: 4 },
        repertoire: ['animate-dead', 'choking-grip'],
        corruption: 2,
      },
      { id: 'zoe', name: 'Zoë', kind: 'none' },
    ]);
    expect((await world.events()).filter(({ last }) => last)).toHaveLength(2);
    await undo(world, world.report);
    expect(await sheets(world)).toEqual([]);
    expect((await send(world, stringify(TABLE))).body).toMatchObject({ created: 2 });
  });

  it('reads the same however a spreadsheet saved it', async () => {
    const padded = (cells: string[]) => cells.map((cell) => ` ${cell}\u00a0`);
    const variants = {
      semicolons: stringify(TABLE, { delimiter: ';' }),
      tabs: stringify(TABLE, { delimiter: '\t' }),
      'a mark and Windows line ends': stringify(TABLE, { bom: true, record_delimiter: 'windows' }),
      'old Mac line ends': stringify(TABLE, { record_delimiter: 'mac' }),
      'Unicode text': Buffer.from(`\uFEFF${stringify(TABLE, { delimiter: '\t' })}`, 'utf16le'),
      'a separator line': `sep=;\n${stringify(TABLE, { delimiter: ';', quoted: true })}`,
      'a title': stringify([['Name of the party: Auran, 2027'], [], ...TABLE]),
      'empty rows and columns': stringify(
        [HEADER, HEADER.map(() => ''), BALDUR, [], ZOE, []].map((row) => ['', ...row, '', '']),
      ),
      'a header again': stringify([HEADER, BALDUR, HEADER, ZOE]),
      'columns in another order': stringify(TABLE.map((row) => row.toReversed())),
      'capitals and spaces': stringify([
        padded(HEADER.map((each) => each.toUpperCase())),
        padded(withCell(BALDUR, 'kind', 'CEREMONIALIST')),
        ZOE,
      ]),
      'other headings': stringify([
        withCell(withCell(HEADER, 'wis', 'Wisdom'), 'tradition', 'Traditions'),
        BALDUR,
        ZOE,
      ]),
      'decimal places': stringify([HEADER, withCell(withCell(BALDUR, 'level', '7.0'), 'wis', '11,00'), ZOE]),
      'other figures': stringify([HEADER, withCell(withCell(BALDUR, 'level', '７'), 'wis', '1.10E+01'), ZOE]),
      'commas in a list': stringify([
        HEADER,
        withCell(BALDUR, 'repertoire', 'animate-dead, Choking Grip'),
        ZOE,
      ]),
      'lines in a list': stringify([
        HEADER,
        withCell(BALDUR, 'repertoire', 'animate-dead\nChoking Grip'),
        ZOE,
      ]),
      'named implements': stringify([HEADER, withCell(BALDUR, 'implements', 'Chthonic: 4'), ZOE]),
      'spaces around quotation marks': stringify(TABLE, { quoted: true, delimiter: ' , ' }),
      'short rows': stringify([HEADER, BALDUR, ZOE.slice(0, 4)]).trimEnd(),
    };
    const clean = await sheets(await enrolled());
    for (const [variant, file] of Object.entries(variants)) {
      expect([variant, await sheets(await enrolled(file))]).toEqual([variant, clean]);
    }
  });

  it('keeps together a spell whose name has a comma, and warns of a column that it leaves out', async () => {
    const { items } = await (await served.api.createWorld()).read('/spells?limit=1000');
    const { id, name } = items.find((spell) => spell.name.includes(', '));
    const world = await enrolled(
      stringify([
        [...HEADER, 'Player'],
        [...withCell(BALDUR, 'repertoire', `Bane, ${name}`), 'Sam'],
      ]),
    );
    expect(await sheets(world)).toMatchObject([{ repertoire: ['bane', id] }]);
    expect(world.report.warnings).toMatchObject([{ path: 'row 1, column "Player"' }]);
  });

  it.each(['', '?dryRun=true'])(
    'names each faulty row and column, and records nothing (%s)',
    async (query) => {
      const world = await served.api.createWorld();
      const named = (name: string, heading: string, text: string) =>
        withCell(withCell(BALDUR, 'name', name), heading, text);
      const rows = [
        named('A', 'level', 'nine'),
        [],
        named('B', 'wis', '19'),
        named('C', 'repertoire', 'Fireworks'),
        ZOE,
        ZOE,
      ];
      const more = [
        named('D', 'tradition', 'druidic'),
        named('E', 'level', '1.000'),
        named('', 'level', '1'),
        [...named('F', 'wis', '9'), 'x'],
      ];
      const { status, body } = await send(world, stringify([['Roster'], HEADER, ...rows, ...more]), query);
      expect(status).toBe(400);
      expect(body.errors.map(({ path }) => path)).toEqual(
        expect.arrayContaining([
          'row 3, column level',
          'row 5, column wis',
          'row 6, column repertoire',
          'row 8, column name',
          'row 9, column tradition',
          'row 10, column level',
          'row 11, column name',
          'row 12',
        ]),
      );
      expect(await world.get()).toMatchObject({ position: 1 });
      expect((await send(world, stringify(TABLE))).body).toMatchObject({ created: 2 });
    },
  );

  it.each<[string, string | Uint8Array, RegExp]>([
    ['nothing in it', '', /no header/],
    ['no characters', stringify([HEADER]), /no characters/],
    ['a missing column', 'name,level,alignment\nA,1,lawful', /lacks the column kind/],
    ['a column twice', 'name,kind,level,alignment,Level\nA,none,1,lawful,2', /level is there twice/],
    ['another encoding', Buffer.from(stringify(TABLE), 'latin1'), /row 3, column name .*UTF-8/],
    ['a NUL', stringify([HEADER, withCell(ZOE, 'name', 'A\0')]), /row 2, column name/],
    ['a lost letter', stringify([HEADER, withCell(ZOE, 'name', 'Zo\uFFFD')]), /row 2, column name .*UTF-8/],
    ['an open quotation in the header', 'name,"kind,level,alignment\nA,none,1,lawful', /row 1 .*quotation/],
    ['an open quotation in the title', `"Party\n${stringify([HEADER, ZOE])}`, /row 1 .*quotation/],
    ['an open quotation', `${stringify(TABLE)}"Open,none,1,lawful`, /row 4 .*quotation/],
  ])('refuses a file with %s', async (_, file, cause) => {
    const { status, body } = await send(await served.api.createWorld(), file);
    expect([status, body.detail]).toEqual([400, expect.stringMatching(cause)]);
  });

  const withNotes = (...rows: string[]) => ['name,kind,level,alignment,notes', ...rows].join('\n');

  it.each([
    [
      'is closed by the next that opens',
      ['A,none,1,lawful,"in debt', 'B,none,1,lawful,', 'C,none,1,lawful,"shy"'],
      2,
    ],
    ['is closed by a sign for inches', ['A,none,1,lawful,"in debt', `B,none,1,lawful,6'2"`], 2],
    ['is closed by a ditto mark', ['A,none,1,lawful,"', 'B,none,1,lawful,"', 'C,none,1,lawful,'], 2],
    [
      'is open below a harmless mark',
      [`A,none,1,lawful,6'2"`, 'B,none,1,lawful,"', 'C,none,1,lawful,"shy"'],
      3,
    ],
    ['closes before its cell ends', ['A,none,1,lawful,', '"Red" Bram,none,1,lawful,'], 3],
    ['has marks inside it that are not doubled', ['"Bram "Red" Holt",none,1,lawful,'], 2],
    ['was never opened', ['Bram",none,1,lawful,'], 2],
  ])('refuses a quotation that %s', async (_, rows, row) => {
    const world = await served.api.createWorld();
    const { status, body } = await send(world, withNotes(...rows));
    expect([status, body.errors]).toEqual([
      400,
      [{ path: `row ${row}`, message: expect.stringContaining('quotation') }],
    ]);
    expect(await world.get()).toMatchObject({ position: 1 });
  });

  it('takes marks inside an unquoted cell as text, and notes of several lines as one cell', async () => {
    const notes = '"Tall, thin, grey, grim, old.\nOwes Ann, Bo, Cy, Di, Ed"';
    const world = await enrolled(withNotes(`Bram "Red",none,1,lawful,6'2"`, `Cora,none,1,lawful,${notes}`));
    expect(await sheets(world)).toMatchObject([{ name: 'Bram "Red"' }, { name: 'Cora' }]);
  });

  it('warns of a column that has cells and no heading', async () => {
    const { report } = await enrolled('name,kind,level,alignment,,\nA,none,1,lawful,,14');
    expect(report.warnings).toMatchObject([{ path: 'row 1, column 6' }]);
  });

  it('says in a dry run what it would do', async () => {
    const world = await enrolled(stringify([HEADER, ZOE]));
    const { body } = await send(
      world,
      stringify([HEADER, withCell(ZOE, 'level', '2'), BALDUR]),
      '?dryRun=true',
    );
    expect(body).toMatchObject({
      created: 1,
      updated: 1,
      changed: 1,
      changes: [
        {
          row: 'row 2',
          id: 'zoe',
          fields: ['level'],
          values: [{ field: 'level', before: 1, after: 2 }],
        },
      ],
    });
    expect((await world.get()).position).toBe(world.report.position);
  });

  it('updates what the Judge edited, and keeps what play recorded', async () => {
    const world = await enrolled();
    const character = 'baldur-the-bold-jr';
    await world.send('UpdateCharacter', { character, reason: 'Play', stigma: 2, abilities: { wis: 9 } });
    await world.send('LearnSpell', { character, spell: 'bane' });
    await corrupt(world, 50, character);
    const before = await sheets(world);
    expect(before[0]).toMatchObject({ alignment: 'chaotic' });
    expect(before[0].weaknesses).not.toEqual({});

    const again = await send(world, stringify(TABLE));
    expect(again.body).toMatchObject({ created: 0, updated: 2, changed: 0, changes: [] });
    expect(again.body.warnings.map(({ path }) => path)).toContain('row 2, column alignment');
    expect(await sheets(world)).toEqual(before);

    await send(world, stringify([HEADER, withCell(withCell(BALDUR, 'level', '8'), 'corruption', '0')]));
    const { stigma, corruption, weaknesses, abilities, alignment, repertoire } = before[0];
    expect(await sheets(world)).toMatchObject([
      { level: 8, stigma, corruption, weaknesses, abilities, alignment, repertoire },
      { id: 'zoe' },
    ]);
  });

  it('finds a character by name whatever its id, and asks for an id between namesakes', async () => {
    const world = await served.api.createWorld();
    const sheet = { kind: 'none', level: 0, alignment: 'lawful' };
    await world.send('CreateCharacter', { ...sheet, id: 'npc-7', name: 'ZOË' });
    const others = ['李', '王', 'Zoe'].map((name) => withCell(ZOE, 'name', name));
    for (const created of [3, 0])
      expect((await send(world, stringify([HEADER, ZOE, ...others]))).body).toMatchObject({ created });
    expect(await world.read('/characters/npc-7')).toMatchObject({ name: 'Zoë', level: 1 });
    await world.send('CreateCharacter', { ...sheet, name: 'Zoë' });
    expect((await send(world, stringify([HEADER, ZOE]))).body.detail).toMatch(/Add an id column/);
  });

  it('exports with formulas defused, and that imports as the same sheets', async () => {
    const hostile = ['=1+1', '+cmd', '-2', '@SUM(A1)'].map((name) => withCell(ZOE, 'name', name));
    const world = await enrolled(stringify([...TABLE, ...hostile]));
    const { text, headers } = await world.request('GET', '/roster');
    expect(headers.get('content-type')).toMatch(/^text\/csv/);
    const names = parse(text, { columns: true, bom: true }).map(({ name }: any) => name);
    expect(names.toSorted()).toEqual(["'+cmd", "'-2", "'=1+1", "'@SUM(A1)", BALDUR[0], 'Zoë']);
    const copy = await enrolled(text);
    expect((await copy.request('GET', '/roster')).text).toBe(text);
    expect((await send(world, text)).body).toMatchObject({
      created: 0,
      updated: 6,
      changes: [],
      warnings: [],
    });
  });

  it('exports any name so that no cell is a formula, and imports it exactly', async () => {
    const awkward = fc.constantFrom(...`''' "=+-@＝,;|\\\u00a0\ufeff\ufffd\u200b1a`);
    const unit = fc.oneof({ weight: 4, arbitrary: awkward }, fc.string({ unit: 'grapheme', maxLength: 2 }));
    const texts = fc.string({ unit, minLength: 1, maxLength: 6 }).filter((text) => /[!-~]/.test(text));
    const names = [...fc.sample(texts, { seed: 12, numRuns: 300 }), 'name', 'ﷺ'.repeat(200)];
    const [world, copy] = await Promise.all([1, 2].map(() => served.api.createWorld({ ruleset: 'empress' })));
    for (const name of names)
      await world.send('CreateCharacter', { name, tradition: 'none', level: 1, coordinates: [name] });

    const file = await world.get('/roster');
    const cells: string[] = parse(file, { bom: true }).flat();
    expect(cells.filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
    expect((await send(copy, file)).body).toMatchObject({ created: names.length, warnings: [] });
    expect(await sheets(copy)).toEqual(await sheets(world));
    expect((await send(world, file)).body).toMatchObject({ created: 0, changes: [], warnings: [] });
  });

  it.each(PLAYS.map(({ ruleset }) => [ruleset.id, ruleset] as const))(
    'of %s has a column for every field of CreateCharacter',
    (_, ruleset) => {
      const fields = Object.keys(schemaOf(ruleset.commands.get(CREATE).body).properties);
      const columns = [...columnsOf(ruleset), labelColumn('party')];
      expect(new Set(columns.map(({ path }) => path.split('.')[0]))).toEqual(new Set(fields));
    },
  );

  /** What is hard to write down: a score that only play can reach, and items that hold separators. */
  const AWKWARD: Record<string, object[]> = {
    'battle-magic': [{ abilities: { con: 1, str: 22 } }],
    eldritch: [{ foreignCodices: ['sylvan', 'runic'].map((tradition) => ({ spell: 'bless', tradition })) }],
    empress: [{ coordinates: ['The tower, at the top'] }, { coordinates: ['Here; or | there', 'C:\\'] }],
  };

  it.each(PLAYS.map(({ ruleset, opening }) => [ruleset.id, opening] as const))(
    'of %s exports, and imports unchanged into a new world and into its own',
    async (ruleset, opening) => {
      const [world, copy] = await Promise.all([1, 2].map(() => served.api.createWorld({ ruleset })));
      for (const { name, body } of opening) {
        await world.send(name, body);
        if (name === 'DefineSpell') await copy.send(name, body);
      }
      const cast = await sheets(world);
      const awkward = AWKWARD[ruleset] ?? [];
      for (const [index, parts] of awkward.entries())
        await world.send('UpdateCharacter', { character: cast[index].id, reason: 'Play', ...parts });

      const file = await world.get('/roster');
      expect((await send(copy, file)).body).toMatchObject({ created: cast.length, warnings: [] });
      expect(await copy.get('/roster')).toBe(file);
      expect((await sheets(copy)).slice(0, awkward.length)).toMatchObject(awkward);

      const before = await sheets(world);
      expect((await send(world, file)).body).toMatchObject({
        updated: cast.length,
        changes: [],
        warnings: [],
      });
      expect(await sheets(world)).toEqual(before);
    },
  );

  it('refuses a malformed cell for a character who exists, even one that it would pass over', async () => {
    const { body } = await send(
      await enrolled(),
      stringify([HEADER, withCell(BALDUR, 'corruption', 'much')]),
    );
    expect(body.errors).toMatchObject([{ path: 'row 2, column corruption' }]);
  });

  it('takes a thousand rows, and is the Judge’s alone', async () => {
    const world = await enrolled(
      stringify([HEADER, ...range(1, 1000).map((number) => withCell(ZOE, 'name', `Guard ${number}`))]),
    );
    expect(await sheets(world)).toHaveLength(1000);
    const player = await world.as('player', 'guard-1');
    expect([
      (await send(player, stringify(TABLE))).status,
      (await player.request('GET', '/roster')).status,
    ]).toEqual([403, 403]);
    expect(JSON.stringify(await player.events())).not.toContain('SheetImported');
  });
});
