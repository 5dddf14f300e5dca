import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { RULESETS } from '@leyline/rulesets';
import { eventually, tempFolder } from '../services/index.js';
import { Cli, jsonLines, playFirstCampaign, serveIn } from './leyline.fixture.js';

jest.setTimeout(180_000);

const YEAR = 360 * 86_400;

let served: Awaited<ReturnType<typeof serveIn>>;
let cli: Cli;
let auran: Cli;
let told: string[];

const file = (name: string) => join(cli.folder, name);
const inWorld = (id: string) => cli.with({ LEYLINE_WORLD: id });

async function forked(id: string): Promise<Cli> {
  await auran.text('fork', id);
  return inWorld(id);
}

beforeAll(async () => {
  served = await serveIn(tempFolder('cli').path);
  ({ cli } = served);
  await cli.text('worlds create auran seed=42', ['name=The Auran Empire']);
  // It is the only world so far, so it need not be named.
  told = await playFirstCampaign(cli);
  await cli.text('demo barrows');
  auran = inWorld('auran');
});

afterAll(async () => expect(await served.server.stop()).toBe(0));

describe('playing', () => {
  it('tells what a command did, and digests an advance', () => {
    expect(told[2]).toMatch(
      /^Baldur .*Animate Dead[^]*\noutcome +failure\n[^]*\nCommand \S+, at position \d+\.\n$/,
    );
    expect(told[4]).toMatch(
      /^Advanced 1 year, to 2-01-01: \d+ events\.\n\nCHARACTERS +CHANGES\nbaldur +corruption/,
    );
  });

  it('gives odds and previews, which record nothing', async () => {
    const { position } = await auran.json('worlds show');
    const odds = await auran.json('odds perform-ceremony character=baldur spell=slumber pace=hasty');
    expect(odds.success + odds.failure + odds.botch).toBeCloseTo(1);
    expect(await auran.text('advance --to 2-04-01 --preview')).toMatch(
      /^Would advance 90 days, to 2-04-01: /,
    );
    expect(await auran.json('worlds show')).toMatchObject({ position, time: YEAR });
  });

  it('forecasts what some commands would bring', async () => {
    const watch = '--watch characters/newcomer/corruption,characters/newcomer/alignment';
    const create = '--send create-character name=Newcomer kind=none level=1 alignment=lawful';
    const reside = '--send Reside character=newcomer place=barrow';
    expect(
      await auran.text(`forecast 6 months --steps 2 --runs 3 --seed x ${watch} ${create} ${reside}`),
    ).toMatch(
      /^characters\/newcomer\/corruption\nDATE +MEAN +P5 +P50 +P95 +LIKELIEST\n2-04-01 +3 +3 +3 +3 +3: 100%\n[^]*\n2-07-01 +lawful: 100%\n\n3 runs, with the seed x\.\n$/,
    );
  });

  it('reads a body from standard input or a file, and sends it once for one key', async () => {
    const world = await forked('bodies');
    const body = '{"character": "baldur", "points": -3, "reason": "Penance"}';
    writeFileSync(file('body.json'), `\ufeff${body}`);
    const first = await world.pipe(body, '--json send AdjustCorruption - --idempotency-key once');
    const again = await world.json('send AdjustCorruption @body.json --idempotency-key once');
    expect(again).toEqual(JSON.parse(first.out));
    expect(await world.json('show character baldur')).toMatchObject({ corruption: 10 });
  });

  it('undoes a command by the position of any of its events', async () => {
    const world = await forked('undone');
    const { position } = await world.json('send AdjustCorruption character=baldur points=2 reason=Slip');
    expect(await world.text(`undo ${position} --reason Mistake`)).toContain(
      'The Judge undid a command (Mistake).',
    );
    expect(await world.json('show character baldur')).toMatchObject({ corruption: 13 });
  });

  it('says how far an undo would reach, and records nothing', async () => {
    const world = await forked('reach');
    const { position } = await world.json('advance 1 year');
    const said = await world.text(`undo ${position} --preview`);
    expect(said).toMatch(/^Would undo AdvanceTime, of \d+ events, and set the clock back 1 year, to /);
    expect(said).toMatch(/character +1 +0 +baldur/);
    expect(await world.run(`undo ${position}`)).toMatchObject({
      code: 2,
      err: expect.stringContaining('--reason'),
    });
    expect(await world.json('worlds show')).toMatchObject({ position });
  });

  it('corrects one field of a past command, after a preview, and then another', async () => {
    const world = await forked('retcon');
    const [{ commandId, position }] = await world.lines('journal --command CreatePlace');
    const said = await world.text(`retcon ${position} power.rank=minor --preview`);
    expect(said).toMatch(/^The retcon would change 2 sheets\.\n\ncharacter baldur\n/);
    for (const line of [
      'corruption +13 → 5',
      'exposure next point at +2-02-01 → 2-04-01',
      'traits +neutral → lawful',
    ])
      expect(said).toMatch(new RegExp(`^  ${line}$`, 'm'));
    expect(await world.text(`retcon ${commandId} power.rank=minor --reason Misread`)).toContain(
      said.replace('would change', 'changed'),
    );
    await world.text(`retcon ${commandId} area=900 --reason Again`);
    expect(await world.json('show place barrow')).toMatchObject({ area: 900, power: { rank: 'minor' } });
    expect(await world.text('journal --command CreatePlace')).toMatch(
      /^POSITION .*\n(.* replaced .*\n){2} +\d+ +1-01-01 +\S+ +stands +CreatePlace +name Barrow, area 900/,
    );
  });

  it('drops a past command only with those that it would leave refused, and inserts one', async () => {
    const world = await forked('dropped');
    const { code, err } = await world.run('retcon 3 --drop --reason Never');
    expect([code, err]).toEqual([
      3,
      expect.stringMatching(/^ {2}\S+ {2}ResideInSinkhole: There is no place "barrow"/m),
    ]);
    expect(await world.text('retcon 3 --drop --drop-refused --reason Never')).toMatch(
      /^place barrow: gone\n\nDropped 1 later command, now refused:\n/m,
    );
    const inserted =
      'retcon 4 --insert adjust-corruption character=baldur points=2 reason=Sin --reason Forgot';
    expect(await world.text(inserted)).toMatch(/^ {2}corruption +1 → 3$/m);
  });

  it('creates a world with typed settings, in any ruleset', async () => {
    const settings = 'pacing=clocked calendar.daysPerYear=365 options.judgeOnly=CastSpell seed=7';
    expect(await cli.json('worlds create keep --ruleset battle-magic', settings)).toMatchObject({
      ruleset: 'battle-magic',
      pacing: 'clocked',
      calendar: { daysPerYear: 365 },
      options: { judgeOnly: ['CastSpell'] },
    });
    expect(await cli.text('worlds')).toMatch(/^auran +The Auran Empire +eldritch +instant +2-01-01 +\d+$/m);
  });

  it('renames a world, and deletes it once that is confirmed', async () => {
    await cli.text('worlds create doomed');
    expect(await cli.text('worlds rename doomed Atlantis')).toBe('Renamed doomed to Atlantis.\n');
    expect((await cli.run('worlds delete doomed --confirm auran')).code).toBe(2);
    expect(await cli.text('worlds delete doomed --confirm doomed')).toBe('Deleted doomed.\n');
    expect((await cli.run('worlds show doomed')).code).toBe(4);
  });

  it('amends a world’s rules, and shows them now and as they were', async () => {
    await cli.text('worlds create fort --ruleset battle-magic options.sunriseHour=4');
    const fort = inWorld('fort');
    await fort.text('send AmendRules options.conRecoveryPerDay=3 options.sunriseHour= reason=Slow');
    expect(await fort.text('rules')).toMatch(
      /^con recovery per day +3$[^]*^sunrise hour +6$[^]*^caster-titles +5 +- +printed/m,
    );
    expect((await fort.json('rules --at-position 1')).options).toMatchObject({
      conRecoveryPerDay: 1,
      sunriseHour: 4,
    });
    expect(await fort.text('rules caster-titles')).toMatch(/^TITLE +LEVEL\nseer +3$/m);
  });

  it('describes rulesets and commands without a token', async () => {
    const stranger = new Cli(tempFolder().path, { LEYLINE_URL: served.url });
    expect((await stranger.lines('rulesets')).map(({ id }) => id)).toEqual([...RULESETS.keys()].sort());
    const fields = await stranger.text('commands PerformCeremony --ruleset eldritch');
    expect(fields).toMatch(/^character +yes +a character/m);
    expect(fields).toMatch(/^rolls\.ceremony +- +a list \(a whole number from 1 to 20, …\)/m);
  });
});

describe('reading', () => {
  it('shows a sheet in words, now and in the past', async () => {
    const now = await auran.text('show character baldur');
    expect(now).toMatch(/^alignment +neutral$[^]*^repertoire +animate-dead, slumber$[^]*^corruption +13$/m);
    expect(now).not.toMatch(/[{}"]/);
    expect(await auran.json('show characters baldur --at-position 2')).toMatchObject({ corruption: 0 });
  });

  it('lists as a table, with filters, an order, chosen columns and a moment', async () => {
    const barrows = inWorld('barrows');
    const worst = await barrows.lines('list characters minCorruption=1 --sort -corruption');
    const points = worst.map(({ corruption }) => corruption);
    expect(points.length).toBeGreaterThan(1);
    expect(points).toEqual(points.filter(Boolean).sort((a, b) => b - a));
    const rows = (await barrows.text('list characters')).trimEnd().split('\n');
    expect(rows[0]).toMatch(/^ID +NAME +LEVEL +CORRUPTION +STIGMA +KIND +ALIGNMENT/);
    expect(Math.max(...rows.map(({ length }) => length))).toBeLessThanOrEqual(120);
    expect(await auran.text('list character --at-time 1-01-01 --columns name,abilities.wis,stigma')).toBe(
      'NAME    ABILITIES.WIS  STIGMA\nBaldur             10       1\n',
    );
  });

  it.each([...RULESETS.keys()].filter((id) => id !== 'eldritch'))(
    'tabulates a list of %s',
    async (ruleset) => {
      await cli.text(`worlds create of-${ruleset} -r ${ruleset}`);
      const world = inWorld(`of-${ruleset}`);
      const sheets = {
        'battle-magic': 'level=3 saveVsMagic=12 abilities.int=15',
        'dynamic-sorcery': 'castingLevel=3 spellcraft=6 health=12 hitPoints=10',
        empress: 'tradition=mystic level=3 modifiers.mind=1 modifiers.spirit=2 toughness=12',
        'nest-of-candles': 'level=3',
      };
      await world.text('send CreateCharacter name=Wren', sheets[ruleset]);
      expect(await world.text('list characters')).toMatch(
        /^ID +NAME .*\nwren +Wren [^{"\n]*\b3\b[^{"\n]*\n$/,
      );
    },
  );

  it('explains each point, and tells the chronicle', async () => {
    const explained = await auran.text('explain character baldur');
    expect(explained).toMatch(/^corruption: 13\nPOSITION +DATE +CHANGE +TOTAL/);
    expect(explained).toMatch(
      /^stigma: 1\n.*\n +\d+ +1-01-01 +\+1 +1 +ceremony +d20: 2 \(given\) +Baldur gained/m,
    );
    expect(await auran.text('chronicle character baldur')).toMatch(
      /^# The chronicle of Baldur\n\n## Year 1\n/,
    );
  });

  it('takes a range of dates, with all of the last day', async () => {
    const all = await auran.lines('history');
    const { time } = all.findLast((event) => event.time < all.at(-1).time);
    expect(await auran.lines(`history --from-time ${time + 1}`)).toEqual(
      all.filter((event) => event.time > time),
    );
    expect(await auran.lines('history --to-time 1-01-01')).toEqual(
      all.filter((event) => event.time < 86_400),
    );
    expect((await auran.text('chronicle --to-time 1-01-01')).match(/^###.*/gm)).toEqual([
      '### Month 1, day 1',
    ]);
  });

  it('lists history: a part, the latest, or one story', async () => {
    const all = await auran.lines('history');
    expect(await auran.lines('history --after 2 --limit 3')).toEqual(all.slice(2, 5));
    const early = all.filter(({ type }) => type === 'StigmaGained');
    expect(early).toHaveLength(1);
    expect(await auran.lines('history character baldur --type StigmaGained --last 1')).toEqual(early);
    expect(await auran.text('history --last 1')).toMatch(
      /^POSITION .*\n +\d+ +2-01-01 +TimeAdvanced +The clock.*\n$/,
    );
  });

  it('tails events until it is interrupted', async () => {
    const world = await forked('tailed');
    const tail = world.start('tail character baldur');
    await eventually(() => expect(tail.printed.err).toBe('Following tailed.\n'));
    await world.text('send CreatePlace name=Elsewhere area=10');
    await world.text('send AdjustCorruption character=baldur points=1 reason=Omen');
    await eventually(() =>
      expect(tail.printed.out).toMatch(/^\d+ {2}2-01-01 {2}Baldur gained 1 point.*Omen.*\n$/),
    );
    tail.child.kill('SIGINT');
    expect((await tail.ended).code).toBe(0);
  });
});

describe('tokens', () => {
  it('issues, lends and revokes one', async () => {
    const secret = await auran.text('tokens create spectator Guest');
    // With its line feed, as a file would hold it, and in the token's own world.
    const guest = cli.with({ LEYLINE_TOKEN: secret });
    const { id, role } = await guest.json('whoami');
    expect(role).toBe('spectator');
    expect(await guest.text('list characters')).toBe('ID      NAME    LEVEL\nbaldur  Baldur      7\n');
    expect(await auran.json('show character baldur --as', [id])).toEqual({
      id: 'baldur',
      name: 'Baldur',
      level: 7,
    });
    expect(await auran.text('tokens')).toContain(id);
    await auran.text('tokens revoke', [id]);
    expect((await guest.run('whoami')).code).toBe(5);
  });

  it('changes, rotates, finds and erases one', async () => {
    const { id } = await auran.json(
      'tokens create player Ann --label account:7 --expires 2999-01-01T00:00:00Z',
    );
    expect(await auran.json(`tokens update ${id} --characters baldur --expires never`)).toMatchObject({
      characters: ['baldur'],
      expiresAt: null,
    });
    const ann = cli.with({ LEYLINE_TOKEN: await auran.text(`tokens rotate ${id}`) });
    expect(await ann.json('whoami')).toMatchObject({ id });
    expect(await auran.lines('tokens --label account:7')).toMatchObject([{ id }]);
    await auran.text(`tokens erase ${id}`);
    expect(await auran.text(`tokens show ${id}`)).not.toMatch(/Ann|account/);
  });
});

describe('carrying a history away', () => {
  it('exports, imports, verifies and rebuilds', async () => {
    const { events } = await auran.json('export');
    const exported = readFileSync(file('auran.ndjson'), 'utf8');
    expect(jsonLines(exported).filter(({ stream }) => stream)).toHaveLength(events);
    expect(statSync(file('auran.ndjson')).mode & 0o777).toBe(0o600);
    expect(await auran.text('export -')).toBe(exported);
    expect(await cli.text('import auran.ndjson again --keep-seed')).toBe(
      `Imported ${events} events as again.\n`,
    );
    expect(await cli.text('import auran.ndjson copy')).toBe(
      `Imported ${events} events as copy, with a fresh seed.\n`,
    );
    const again = inWorld('again');
    expect(await again.json('verify')).toMatchObject({ ok: true, events });
    expect(await again.text('rebuild')).toBe(`Rebuilt the read model of again, to position ${events}.\n`);

    const cut = await cli.pipe(exported.slice(0, -40), 'import - cut');
    expect([cut.code, cut.err]).toEqual([2, expect.stringMatching(/line/i)]);
  });

  it('forks at a date', async () => {
    const fork = await auran.json('fork midyear --at-time 1-07-01 --name Midyear');
    expect(fork).toMatchObject({ id: 'midyear', name: 'Midyear', date: { year: 1, month: 7 } });
  });

  it('takes a roster as CSV or from Foundry, after a dry run, and gives it back', async () => {
    const world = await forked('party');
    writeFileSync(file('party.csv'), 'name,kind,level,alignment,player\nÉlan,none,2,lawful,Ann\n');
    expect(await world.text('roster import party.csv --dry-run')).toMatch(
      /^Warning: .*player.*\nWould create 1 and update 0\. Nothing was recorded\.\n$/m,
    );
    expect(await world.text('roster import party.csv')).toMatch(
      /Created 1 and update.* Command [\da-f-]{36}\.\n$/,
    );
    writeFileSync(file('raised.csv'), 'name,kind,level,alignment\nÉlan,none,3,lawful\n');
    expect(await world.text('roster import raised.csv --dry-run')).toMatch(
      /BEFORE +AFTER\nrow 2 +elan +level +2 +3\nWould create 0 and update 1\. /,
    );
    expect(await world.text('roster import party.csv --dry-run')).toContain('update 0, leaving 1 unchanged.');
    const actor = {
      name: 'Synthetic',
      system: { details: { class: 'Fighter', level: '4', alignment: 'N' } },
    };
    expect((await world.pipe(JSON.stringify(actor), 'roster import -')).out).toContain('Created 1 ');
    await world.text('roster export out.csv');
    expect(readFileSync(file('out.csv'), 'utf8')).toMatch(/^\ufeff[a-z][^]*Élan[^]*Synthetic/);

    const faulty = await world.pipe(
      'name,kind,level,alignment\nA,none,99,lawful\nB,elf,1,lawful\n',
      'roster import -',
    );
    expect([faulty.code, faulty.err]).toEqual([
      2,
      expect.stringMatching(/2 faults.*\n.*2.*level.*\n.*3.*kind/),
    ]);
  });
});

describe('a player who checks the dice', () => {
  let player: Cli;
  let commitment: string;
  let sealed: Awaited<ReturnType<Cli['run']>>;
  let seen: any[];

  const checked = async (events: object[], ...more: string[]) => {
    const offline = tempFolder().path;
    writeFileSync(join(offline, 'events.ndjson'), events.map((event) => JSON.stringify(event)).join('\n'));
    const { code, out } = await new Cli(offline, {}).run('--json check-dice events.ndjson', more);
    return { code, ...JSON.parse(out || '{}') };
  };
  const rolledIn = (events: any[]) =>
    events.flatMap(({ data }) => data.dice ?? []).filter(({ given }) => !given);

  beforeAll(async () => {
    const judge = inWorld('barrows');
    player = cli.with({
      LEYLINE_TOKEN: await judge.text('tokens create player Ann --characters maren,pell'),
    });
    sealed = await player.run('check-dice');
    [commitment] = /[\da-f]{64}/.exec(sealed.out);
    await judge.text('send RevealSeed');
    seen = await player.lines('history');
  });

  it('is told that nothing can be checked while the seed is sealed', () => {
    expect([sealed.code, sealed.out]).toEqual([
      8,
      expect.stringContaining('Ask the Judge to send RevealSeed'),
    ]);
  });

  it('checks every die that their token may see, once it is revealed', async () => {
    expect(rolledIn(seen).length).toBeGreaterThan(3);
    const report = await player.json('check-dice --commitment', commitment);
    expect(report).toMatchObject({ ok: true, checked: rolledIn(seen).length, unchecked: 0, problems: [] });
    expect(await checked(seen)).toEqual({ code: 0, ...report });
  });

  it('checks an export across a fork, and not one that is cut short', async () => {
    await inWorld('barrows').text('fork parted');
    await inWorld('parted').text('send PerformCeremony character=odile', ['spell=cure disease']);
    const [header, ...lines] = jsonLines(await inWorld('parted').text('export -'));
    const events = lines.slice(0, header.events);
    expect(await checked([header, ...lines])).toMatchObject({ code: 0, checked: rolledIn(events).length });
    const withoutSeeds = await checked(events);
    expect(withoutSeeds.seeds.map(({ state }) => state)).toEqual(['matches', 'sealed', 'sealed']);
    expect(withoutSeeds.unchecked).toBeGreaterThan(0);
    expect(await checked([header, ...events.slice(0, -1)])).toEqual({ code: 2 });
  });

  it('holds a die that a retcon kept to its first throw, under an earlier seed', async () => {
    await inWorld('barrows').text('fork corrected');
    const judge = inWorld('corrected');
    const { commandId } = await judge.json('send AdjustCorruption character=odile points=1 reason=Slip');
    await judge.text('send PerformCeremony character=odile', ['spell=cure disease']);
    await judge.text('send RevealSeed');
    await judge.text('send Retcon reason=Slip', [`changes=${JSON.stringify([{ commandId, drop: true }])}`]);
    const [header, ...lines] = jsonLines(await judge.text('export -'));
    const events = lines.slice(0, header.events);
    const kept = rolledIn(events).filter(({ keptFrom }) => keptFrom);
    expect(await checked(events)).toMatchObject({ code: 0, kept: kept.length, keptUnseen: 0 });

    const [die] = kept;
    const seenOnly = events.filter(({ position }) => position !== die.keptFrom);
    expect((await checked(seenOnly)).keptUnseen).toBeGreaterThan(0);
    const falseDie = { code: 7, problems: [{ code: 'false-die' }] };
    die.face = (die.face % die.sides) + 1;
    expect(await checked(events)).toMatchObject(falseDie);
    die.keptFrom = 1;
    expect(await checked([header, ...lines])).toMatchObject(falseDie);
  });

  const revealing = (events: any[]) => events.find(({ type }) => type === 'SeedRevealed');
  const rolling = (events: any[]) => events.find((event) => rolledIn([event]).length > 0);

  it.each<[string, string, (events: any[]) => unknown]>([
    [
      'a die was turned',
      'false-die',
      (events) => rolledIn(events).some((die) => (die.face = (die.face % die.sides) + 1)),
    ],
    ['another seed was revealed', 'false-seed', (events) => (revealing(events).data.seed = 'another')],
    ['the dice are garbled', 'log-broken', (events) => (rolling(events).data.dice[0].face = '20')],
    ['an event comes twice', 'log-broken', (events) => events.push(rolling(events))],
    ['there was no commitment', 'missing-commitment', (events) => events.shift()],
  ])('finds out that %s', async (_, code, tamper) => {
    const events = JSON.parse(JSON.stringify(seen));
    tamper(events);
    const report = await checked(events);
    expect([report.code, report.ok, report.problems[0].code]).toEqual([7, false, code]);
  });

  it('finds out that a commitment which they noted is gone', async () => {
    const report = await checked(seen, '--commitment', 'ab'.repeat(32));
    expect(report).toMatchObject({ code: 7, problems: [{ code: 'missing-commitment' }] });
  });
});

describe('a failure', () => {
  it.each([
    [1, 'import missing.ndjson lost', 'Cannot read missing.ndjson (ENOENT'],
    [1, 'export no/such/folder.ndjson', 'Cannot write no/such/folder.ndjson (ENOENT'],
    [2, 'send PerformCeremony charcter=baldur', 'has no field "charcter". It takes '],
    [2, 'send CreatePlace name=Pit', 'area is required'],
    [2, 'advance --to 2-13-01', 'is no moment in this world'],
    [2, 'history --type StigmaGaned', 'There is no event "StigmaGaned"'],
    [3, 'advance 1d --from 0', '(time-moved)'],
    [4, 'history character nobody', 'no character "nobody"'],
    [4, 'list dragons', 'keeps no "dragons". It has characters'],
    [4, 'send Ceremony', 'Is it PerformCeremony'],
    [5, 'verify --token not-the-right-one', '(unauthenticated)'],
  ])('exits with %d for "%s"', async (code, args, said) => {
    expect(await auran.run(args)).toEqual({ code, out: '', err: expect.stringContaining(said) });
  });

  it('is a problem on standard error under --json', async () => {
    const { code, out, err } = await auran.run('--json undo 2 --reason Why');
    expect([code, out]).toEqual([3, '']);
    expect(JSON.parse(err)).toMatchObject({
      status: 422,
      code: 'has-dependents',
      dependents: expect.any(Array),
    });
  });

  it('to choose among worlds names them', async () => {
    const { code, err } = await cli.run('list characters');
    expect([code, err]).toEqual([2, expect.stringMatching(/Choose a world with --world.*auran, barrows/)]);
  });
});
