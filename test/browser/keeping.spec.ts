import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { Leyline, type World } from '@leyline/client';
import { commandSchema } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import { RULESETS } from '@leyline/rulesets';
import type { Locator, Page, Route } from 'playwright-core';
import { Webhook } from 'standardwebhooks';
import { draftAsSent } from '../../apps/console/forms/as-sent.js';
import { bodyOf } from '../../apps/console/forms/draft.js';
import { inWords } from '../../apps/console/schema/words.js';
import { editedRow, rowDraft } from '../../apps/console/settings/row-form.js';
import { termsOf } from '../../apps/console/settings/spell-copy.js';
import { apiWordFinder } from '../../libs/rulesets/api-words.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import {
  card,
  expectAccessible,
  PHONE,
  press,
  settled,
  shows,
  stageForAll,
  tabTo,
  until,
} from './browser.fixture.js';

const HANDS = [
  {
    where: 'on a desktop, by the keyboard alone',
    options: {},
    use: async (target: Locator) => {
      await tabTo(target);
      await target.page().keyboard.press('Enter');
    },
    type: async (target: Locator, text: string) => {
      await tabTo(target);
      await target.page().keyboard.press('ControlOrMeta+a');
      await target.page().keyboard.type(text);
    },
    choose: async (target: Locator, label: string) => {
      await tabTo(target);
      await target.page().keyboard.type(label);
    },
  },
  {
    where: 'on a phone',
    options: PHONE,
    use: (target: Locator) => target.tap(),
    type: (target: Locator, text: string) => target.fill(text),
    choose: async (target: Locator, label: string) => void (await target.selectOption({ label })),
  },
];

describe('the console’s forms', () => {
  const rulesets = [...RULESETS.values()];
  const withBooks = rulesets.filter(({ models }) => models.get('spell')?.catalogue.size);

  it.each(rulesets)('can say every row of every table of $id', (ruleset) => {
    for (const { row: schema, rows } of ruleset.tables.values())
      for (const row of rows) expect(editedRow(schema, {}, rowDraft(schema, row))).toEqual(row);
  });

  it.each(withBooks)('copy a spell of $id with all that can be defined of one', (ruleset) => {
    const defining = commandSchema(ruleset.commands.get('DefineSpell')!);
    const { kind, catalogue } = ruleset.models.get('spell')!;
    const game = new Tabletop(ruleset, {});
    for (const id of [...catalogue.keys()].filter((_, index) => index % 5 === 0)) {
      const original = game.view(kind, id)!;
      const own = { id: `like-${id}`, name: `Like ${id}` };
      const draft = draftAsSent(defining, { ...termsOf(defining, original), ...own });
      game.send('DefineSpell', bodyOf(defining, draft));
      const terms = Object.entries(original).filter(([key]) => key in defining.properties);
      expect(game.view(kind, own.id)).toMatchObject({ ...Object.fromEntries(terms), ...own });
    }
  });
});

describeWith(['chromium'], 'keeping a world in the console', () => {
  const stage = stageForAll({ LEYLINE_WEBHOOK_ALLOW: '127.0.0.1' });
  let count = 0;
  let world: World;
  let page: Page;
  const pages: Page[] = [];

  async function create(ruleset = 'eldritch', choices: object = {}): Promise<void> {
    const { id } = await stage.leyline.createWorld({
      id: `w${++count}`,
      name: `Auran ${count}`,
      ruleset,
      ...choices,
    });
    world = stage.leyline.world(id);
  }
  async function visit(screen: string, token?: string, options?: object): Promise<Page> {
    pages.push(await stage.signedIn(`/worlds/${world.id}${screen}`, token, options));
    return pages.at(-1)!;
  }
  async function turnTo(screen: string, title: string): Promise<void> {
    await page.evaluate(`location.hash = ${JSON.stringify(`/worlds/${world.id}${screen}`)}`);
    await until(page, `document.querySelector('h1')?.textContent === ${JSON.stringify(title)}`);
    await settled(page);
  }
  afterEach(() => Promise.all(pages.splice(0).map((each) => each.context().close())));

  const main = () => page.getByRole('main');
  const dialog = () => page.getByRole('dialog');
  const box = (name: string, part: Page | Locator = page) => part.getByRole('textbox', { name, exact: true });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const link = (name: string) => page.getByRole('link', { name, exact: true });
  const closed = () => dialog().waitFor({ state: 'detached' });
  const secretIn = async (field: Locator) => (await field.inputValue()).split('/').at(-1)!;
  const callerOf = (token: string) => new Leyline({ url: stage.app.url, token }).caller();
  const tableOf = async (id: string) => (await world.rules()).tables.find((each) => each.id === id)!;

  const endpoint = { status: 200, url: '', heard: [] as { body: string; headers: any }[] };
  const server = createServer((request, response) => {
    void request.toArray().then((chunks) => {
      if (endpoint.status === 200) endpoint.heard.push({ body: chunks.join(''), headers: request.headers });
      response.writeHead(endpoint.status).end();
    });
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    endpoint.url = `127.0.0.1:${(server.address() as AddressInfo).port}/hook`;
  });
  afterAll(() => void server.close().closeAllConnections());

  describe.each(HANDS)('$where', ({ options, use, type, choose }) => {
    const open = async (screen: string, token?: string) => (page = await visit(screen, token, options));
    async function confirm(label: string): Promise<void> {
      await type(box('Reason'), 'A house rule');
      await use(button(label));
    }

    it('amends an option, says since when it differs from the book, and puts it back', async () => {
      await create('battle-magic');
      await world.send('AdvanceTime', { by: { days: 2 } });
      await open('');
      await use(link('Settings'));
      await shows(card(page, 'Amendments'), 'None so far');
      expect(await main().innerText()).not.toContain('world’s own');

      await use(page.getByRole('button', { name: /^Change Sunrise/ }));
      const hour = dialog().getByRole('textbox', { name: /^Sunrise/ });
      expect(await hour.inputValue()).toBe('6');
      await type(hour, '99');
      await confirm('Amend the rules');
      await shows(dialog().getByRole('alert'), /^Sunrise.* 0 to 12/);
      await expectAccessible(page);
      await type(hour, '8');
      await use(button('Amend the rules'));
      await shows(
        card(page, 'Options'),
        /This world’s own 8 .*By default: 6\. Amended on Year 1, month 1, day 3\./,
      );
      await shows(card(page, 'Amendments'), 'A house rule');
      expect((await world.rules()).options.sunriseHour).toBe(8);
      await expectAccessible(page);

      await use(page.getByRole('button', { name: /^Put back Sunrise/ }));
      await confirm('Put it back');
      await page.getByText('This world’s own').waitFor({ state: 'detached' });
      expect((await world.rules()).options.sunriseHour).toBe(6);
    });

    it('amends a table row by row, shows what the book has instead, and puts it back', async () => {
      await create('dynamic-sorcery');
      const { rows, source } = await tableOf('exchange-rates');
      await open('/settings/rules');
      await use(link('Exchange rates'));
      await shows(main(), `As printed: ${source.slice(0, 12)}`);
      const edit = async (energy: string) => {
        await use(button('Edit row 2'));
        await type(box('Energy'), energy);
        await expectAccessible(page);
        await use(button('Keep the row'));
      };
      await edit('-1');
      await confirm('Amend the rules');
      await shows(page.getByRole('alert'), /Row 2, “Energy” must be a whole number from \d/);
      await edit('77');
      await page.reload();
      await shows(card(page, 'Your edits'), 'not in force');
      expect((await tableOf('exchange-rates')).replaced).toBe(false);
      await confirm('Amend the rules');
      await shows(main(), /This world has its own rows.* Amended on Year 1/);
      expect((await tableOf('exchange-rates')).rows).toEqual(rows.with(1, { ...rows[1], energy: 77 }));
      expect(await page.getByRole('table').locator('del').allInnerTexts()).toEqual([String(rows[1].energy)]);
      await expectAccessible(page);

      await use(button('Put back the default'));
      await confirm('Put it back');
      await page.getByText('This world has its own rows').waitFor({ state: 'detached' });
      expect(await tableOf('exchange-rates')).toMatchObject({ rows, replaced: false });
    });

    it('names the calendar, which every date then follows', async () => {
      await create('empress', { calendar: { daysPerYear: 31, daysPerSeason: 10 } });
      await world.send('AdvanceTime', { by: { days: 30 } });
      await open('/settings/calendar');
      await use(button('Change the names'));
      await type(box('First year'), '1492');
      await type(box('Era'), 'AR');
      await use(button('Name the 2 months that it has now'));
      await type(box('Name').first(), 'Thaw');
      await type(box('Name').last(), 'Yule');
      await type(box('Days').last(), '2');
      await shows(main(), 'The months have 32 of the year’s 31 days');
      await use(button('Add to Weekdays'));
      await type(box('Weekdays 1'), 'Moonday');
      await confirm('Amend the calendar');
      await shows(page.getByRole('alert'), 'add up to 32 days, but the year has 31');
      await expectAccessible(page);
      await type(box('Days').last(), '1');
      await use(button('Amend the calendar'));

      await shows(card(page, 'Names'), /began on Moonday, 1 Thaw 1492 AR.* Thaw 30 days Yule A feast/);
      await shows(page.getByRole('banner'), 'Moonday, Yule 1492 AR');
      await expectAccessible(page);
      for (const [screen, title] of [
        ['/history', 'History'],
        ['/time', 'Time'],
        ['/corrections', 'Correct the past'],
      ]) {
        await turnTo(screen, title);
        await shows(main(), /(Yule|Thaw) 1492 AR/i);
        expect(await main().innerText()).not.toMatch(/month \d/i);
      }
    });

    it('adds a webhook, shows its secret once and its failure, retries it and removes it', async () => {
      await create();
      Object.assign(endpoint, { status: 410, heard: [] });
      await open('/settings/webhooks');
      await type(box('Address'), 'nowhere');
      await use(button('Add it'));
      await shows(page.getByRole('alert'), 'must be an http or https URL');
      await type(box('Address'), `http://${endpoint.url}`);
      await choose(page.getByLabel('It is sent'), 'All that a Judge sees');
      await use(button('Add it'));
      const secret = await page.getByLabel('The secret for').inputValue();
      await expectAccessible(page);

      await world.send('AdvanceTime', { by: { days: 1 } });
      await eventually(async () =>
        expect(await world.webhooks.list().all()).toMatchObject([{ state: 'stopped', as: 'judge' }]),
      );
      await page.reload();
      await shows(card(page, 'Sending to'), /Stopped .* Last failed .* It answered 410 Gone/);
      expect(await page.content()).not.toContain(secret);
      await expectAccessible(page);

      endpoint.status = 200;
      await use(button(`Retry ${endpoint.url}`));
      await shows(card(page, 'Sending to'), 'Working');
      const [{ body, headers }] = endpoint.heard;
      expect(new Webhook(secret).verify(body, headers)).toMatchObject({ data: { type: 'TimeAdvanced' } });

      await use(button(`Remove ${endpoint.url}`));
      await use(button('Remove it'));
      await shows(card(page, 'Sending to'), 'This world has no webhook');
    });

    it('changes a link, replaces it, gives it another role, and erases the revoked one', async () => {
      await create();
      await world.roster.import('name,kind,level,alignment\nPell,none,1,neutral\n');
      const expiresAt = '2999-01-02T03:04:05.000Z';
      const first = await world.tokens.issue({ role: 'player', name: 'Ann', expiresAt });
      await open('/players');
      await use(button('Change Ann'));
      await type(box('Name', dialog()), 'Anna');
      await type(dialog().getByRole('combobox', { name: 'Characters' }), 'Pell');
      await page.getByRole('option', { name: 'Pell' }).waitFor();
      await page.keyboard.press('Enter');
      await use(dialog().getByRole('button', { name: 'Add to Labels' }));
      await type(box('Labels 1'), 'party');
      await type(box('Value 1'), 'red');
      await expectAccessible(page);
      await use(button('Save'));
      await shows(card(page, 'At the table'), /Anna Player Pell party: red Expires \d Jan 2999/);
      const terms = { name: 'Anna', labels: { party: 'red' }, expiresAt };
      expect(await world.tokens.get(first.id)).toMatchObject({ ...terms, characters: ['pell'] });

      await use(button('Replace Anna'));
      await use(button('Replace it'));
      const second = await secretIn(page.getByLabel('The new link for Anna'));
      await expectAccessible(page);
      expect(await callerOf(second)).toMatchObject({ id: first.id, characters: ['pell'] });
      await expect(callerOf(first.token)).rejects.toMatchObject({ status: 401 });
      await use(button('Close'));

      await use(button('Change Anna'));
      await choose(dialog().getByLabel('Role'), 'Narrator');
      await shows(dialog(), 'Another role takes a new link');
      await use(button('Save'));
      const narrator = await callerOf(await secretIn(page.getByLabel('The new link for Anna')));
      expect(await world.tokens.list().all()).toMatchObject([
        { ...terms, id: narrator.id, role: 'narrator' },
      ]);
      await use(button('Close'));
      await expectAccessible(page);

      await use(button('Erase Anna'));
      await use(button('Erase it'));
      await shows(card(page, 'Revoked'), /\[erased\] Player Pell Revoked [^E]*$/);
      expect(await world.tokens.get(first.id)).toMatchObject({ name: '[erased]', labels: {} });
    });

    it('copies a spell of the book, lists it as the world’s own, and changes it', async () => {
      await create('battle-magic');
      await open('/settings/spells');
      await shows(main(), 'This world has no spell of its own yet');
      await type(page.getByRole('combobox', { name: 'Spell', exact: true }), 'Cloudkill');
      await page.getByRole('option', { name: 'Cloudkill' }).waitFor();
      await page.keyboard.press('Enter');
      await use(button('Copy it'));
      await shows(main(), 'A spell like Cloudkill');
      await type(box('Name').first(), 'Marsh Breath');
      await expectAccessible(page);
      await page.keyboard.press('Enter');
      await shows(card(page, 'This world’s spells'), /All spells Marsh Breath Level \d Battle spell Change$/);
      const original = await world.get('spells', 'cloudkill');
      expect(await world.history.get('spells', 'marsh-breath')).toEqual({
        ...original,
        id: 'marsh-breath',
        name: 'Marsh Breath',
      });
      await expectAccessible(page);

      await use(link('Change Marsh Breath'));
      await eventually(async () => expect(await box('Name').first().inputValue()).toBe('Marsh Breath'));
      await type(box('Name').first(), 'Fen Breath');
      await type(box('Reason'), 'A better name');
      await use(main().locator('form button.primary'));
      await card(page, 'Result').waitFor();
      await page.goBack();
      await shows(card(page, 'This world’s spells'), 'Fen Breath');
    });

    it('renames a world, and deletes it only once its name is typed', async () => {
      await create();
      await open('/settings/world');
      await use(button('Rename'));
      await type(box('Name'), 'Old  Auran');
      await use(button('Rename it'));
      await closed();
      await shows(page.getByRole('banner'), 'Old Auran');
      await expectAccessible(page);

      await use(button('Delete this world'));
      await type(box('Type its name to confirm'), 'Auran');
      await page.keyboard.press('Enter');
      await shows(dialog().getByRole('alert'), 'nothing is deleted');
      await expectAccessible(page);
      await world.describe();
      await type(box('Type its name to confirm'), 'Old Auran');
      await use(button('Delete it for good'));
      await card(page, 'On this server').waitFor();
      await expect(world.describe()).rejects.toMatchObject({ code: 'not-found' });
    });
  });

  it.each([...RULESETS.values()])(
    'puts the rules of $id into words, and lists a spell of its own',
    async (ruleset) => {
      await create(ruleset.id, { options: { judgeOnly: ['CastSpell'] } });
      const { schema } = (await stage.leyline.ruleset(ruleset.id)).commands.find(
        ({ name }) => name === 'DefineSpell',
      )!;
      await world.send('DefineSpell', {
        name: 'Glimmer',
        level: 1,
        ...(schema.required?.includes('shade') && { shade: 'grey' }),
      });
      page = await visit('');
      const find = apiWordFinder(ruleset);
      const faults = async (part: Locator) => find(await part.innerText());

      await turnTo('/settings/rules', 'Rules');
      await shows(
        card(page, 'Options'),
        /Judge This world’s own Cast .* By default: None\. So since the world began/,
      );
      expect(await page.getByText('This world’s own').count()).toBe(1);
      expect(await faults(main())).toEqual([]);
      for (const { id, rows } of ruleset.tables.values()) {
        await turnTo(`/settings/rules/${id}`, inWords(id));
        expect(await page.locator('tbody tr').count()).toBe(rows.length);
        expect([id, ...(await faults(page.getByRole('table')))]).toEqual([id]);
      }
      await turnTo('/settings/spells', 'Own spells');
      await shows(card(page, 'This world’s spells'), /All spells Glimmer Level 1[\w ]* Change$/);
    },
  );

  it('shows each seat only the sections that it may use, and keeps them up to date', async () => {
    await create();
    const sections = () =>
      page.getByRole('navigation', { name: 'Sections' }).getByRole('link').allInnerTexts();
    for (const role of ['judge', 'narrator', 'player'] as const) {
      page = await visit('/settings', (await world.tokens.issue({ role, name: role })).token);
      await card(page, 'Options').waitFor();
      if (role === 'judge') {
        await turnTo('/settings/world', 'This world');
        expect(await main().getByRole('button').allInnerTexts()).toEqual([expect.stringContaining('Rename')]);
        continue;
      }
      expect(await sections()).toEqual(['Rules', 'Calendar', 'Own spells']);
      for (const [screen, title] of [
        ['calendar', 'Calendar'],
        ['webhooks', 'Nothing here'],
        ['spells', 'Own spells'],
        ['world', 'Nothing here'],
        ['rules/weaknesses', 'Weaknesses'],
        ['rules', 'Rules'],
      ]) {
        await turnTo(`/settings/${screen}`, title);
        expect(await main().locator('button, a[href*="/commands"]').count()).toBe(0);
      }
    }
    const { commandId } = await world.send('AmendRules', {
      options: { eldritchDreams: true },
      reason: 'A secret',
    });
    await shows(card(page, 'Options'), /This world’s own On .* Amended on/);
    expect(await main().innerText()).not.toContain('A secret');
    await world.send('UndoCommand', { commandId, reason: 'A slip' });
    await page.getByText('This world’s own').waitFor({ state: 'detached' });
  });

  it('turns an option on, keeps an act for the Judge, and fits a wide table on a phone', async () => {
    await create();
    page = await visit('/settings/rules', undefined, PHONE);
    const amend = async () => {
      await box('Reason').fill('A house rule');
      await press(page, 'Amend the rules');
      await closed();
    };
    await press(page, 'Change Eldritch dreams');
    await dialog().getByRole('checkbox').check();
    await amend();
    await press(page, 'Change Acts kept for the Judge');
    await press(page, 'Add to Acts kept for the Judge');
    await dialog().getByRole('combobox').selectOption('CastSpell');
    await amend();
    expect((await world.rules()).options).toEqual({ eldritchDreams: true, judgeOnly: ['CastSpell'] });
    await turnTo('/settings/rules/spellsinging-mishaps', 'Spellsinging mishaps');
    await expectAccessible(page);
  });

  it('warns a Judge whose edits would replace an amendment made meanwhile', async () => {
    await create('dynamic-sorcery');
    const { rows } = await tableOf('overcasting');
    page = await visit('/settings/rules/overcasting');
    await press(page, 'Edit row 3');
    await press(page, 'Drop the row');
    await shows(page.getByRole('table'), 'Dropped');
    await world.send('AmendRules', { tables: { overcasting: rows.slice(0, 1) }, reason: 'Stricter' });
    await shows(card(page, 'Your edits'), 'has been amended since you began');
    await press(page, 'Discard them');
    await eventually(async () => expect(await page.getByText('Dropped').count()).toBe(2));
  });

  it('keeps a Judge signed in who replaces their own link, and sets and lifts an expiry', async () => {
    await create();
    const own = await world.tokens.issue({ role: 'judge', name: 'Jo' });
    const guest = await world.tokens.issue({ role: 'spectator', name: 'Sam' });
    page = await visit('/players', own.token, { timezoneId: 'Asia/Tokyo' });
    for (const [typed, expiresAt, said] of [
      ['2020-01-01T09:00', '2020-01-01T00:00:00.000Z', /Sam Spectator Expired Expired 1 Jan 2020, 09:00/],
      ['', null, /Sam Spectator View as/],
    ] as const) {
      await press(page, 'Change Sam');
      await dialog().getByLabel('Expires').fill(typed);
      await press(page, 'Save');
      await shows(card(page, 'At the table'), said);
      await closed();
      expect(await world.tokens.get(guest.id)).toMatchObject({ expiresAt });
    }

    await press(page, 'Replace Jo');
    await press(page, 'Replace it');
    expect(await callerOf(await secretIn(page.getByLabel('Your new link')))).toMatchObject({ id: own.id });
    await press(page, 'Close');
    await page.reload();
    await shows(card(page, 'At the table'), /Jo Judge You Replaced/);
    expect(await dialog().count()).toBe(0);
  });

  it('makes a world with a named calendar, and renames and deletes it from the list', async () => {
    pages.push((page = await stage.signedIn('/new')));
    await box('Name').fill('Zenith');
    await page.getByLabel('Ruleset').selectOption('eldritch');
    await page.getByLabel('Seed, calendar and options').check();
    await box('Era').fill('AR');
    await press(page, 'Add to Months');
    const month = page.getByRole('group', { name: 'Months 1' });
    await box('Name', month).fill('Longmonth');
    await box('Days', month).fill('360');
    await press(page, 'Create the world');
    await shows(page.getByRole('banner'), '1 Longmonth 1 AR');

    await link('Leyline: all worlds').click();
    await press(page, 'Rename Zenith');
    await box('Name').fill('Nadir');
    await press(page, 'Rename it');
    await closed();
    await expectAccessible(page);
    await press(page, 'Delete Nadir');
    await box('Type its name to confirm').fill('Nadir');
    await press(page, 'Delete it for good');
    await link('Nadir').waitFor({ state: 'detached' });
    await expect(stage.leyline.world('zenith').describe()).rejects.toMatchObject({ code: 'not-found' });
  });

  it('tells those who have a world open that it has been deleted', async () => {
    await create();
    const { token } = await world.tokens.issue({ role: 'spectator', name: 'Sam' });
    const spectator = await visit('', token);
    page = await visit('', undefined, PHONE);
    await world.delete();
    await shows(spectator.getByRole('alert'), /Auran \d+ is closed to you now.* its world has been deleted/);
    await shows(main(), /Auran \d+ has been deleted/);
    await expectAccessible(page);
    await page.reload();
    await shows(main(), 'There is no such world');
  });

  it('shows a name that was given while the world was being opened', async () => {
    await create();
    pages.push((page = await stage.signedIn('/')));
    const rename = (route: Route) => world.rename('Meanwhile').then(() => route.continue());
    await page.route(`**/worlds/${world.id}/rules`, rename, { times: 1 });
    await turnTo('', 'Meanwhile');
    await shows(page.getByRole('banner'), 'Meanwhile');
  });

  it('does not pass off a later world of the same address as the one that was open', async () => {
    await create();
    page = await visit('');
    await settled(page);
    await page.route('**/v1/**', (route) => route.abort());
    await world.delete();
    await stage.leyline.createWorld({ id: world.id, name: 'Heir', ruleset: 'eldritch' });
    await page.unrouteAll();
    await shows(main(), /Auran \d+ has been deleted.* A new world has taken its address/);
  });
});
