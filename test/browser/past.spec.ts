import { afterEach, describe, expect, it } from '@jest/globals';
import type { World } from '@leyline/client';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { BALBUS, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import {
  card,
  expectAccessible,
  PHONE,
  pick,
  press,
  shows,
  stageForAll,
  tabTo,
  until,
} from './browser.fixture.js';

const RA = { character: 'ra-ramses' };
const WIDTHS: [string, BrowserContextOptions][] = [
  ['a desktop', {}],
  ['a phone', PHONE],
];

describeWith(['chromium'], 'the past and the future in the console', () => {
  const stage = stageForAll();
  let count = 0;
  let world: World;
  let page: Page;
  /** The ids of the commands that the tests correct. */
  let ids: Record<'place' | 'advance', string>;

  /** Ra-Ramses has 2 points for a sin, and 3 for as many months in a barrow, which he has then left. */
  async function prepare(): Promise<void> {
    world = stage.leyline.world(
      (await stage.leyline.createWorld({ id: `w${++count}`, ruleset: 'eldritch' })).id,
    );
    const send = async (name: string, body: object) => (await world.send(name, { ...body })).commandId;
    await send('CreateCharacter', RA_RAMSES);
    await send('CreateCharacter', BALBUS);
    const place = await send('CreatePlace', {
      id: 'barrow',
      name: 'The Barrow',
      area: 2500,
      power: { source: 'chaos', rank: 'major' },
    });
    await send('AdjustCorruption', { ...RA, points: 2, reason: 'Dark deeds' });
    await send('Reside', { ...RA, place: 'barrow' });
    ids = { place, advance: await send('AdvanceTime', { by: 90 * 86_400 }) };
    await send('LeavePlace', RA);
  }
  async function open(screen: string, options?: BrowserContextOptions, token?: string): Promise<void> {
    page = await stage.signedIn(`/worlds/${world.id}${screen}`, token, options);
  }
  afterEach(() => page.context().close());

  const box = (name: string) => page.getByLabel(name, { exact: true }).and(page.locator('input, textarea'));
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const link = (name: string | RegExp) => page.getByRole('link', { name });
  const main = () => page.getByRole('main');
  const preview = () => card(page, 'What would change');
  const corruption = async () => (await world.history.get('characters', 'ra-ramses')).corruption;
  const retcons = () => world.history.commands({ command: 'Retcon' }).all();

  async function key(target: Locator, name = 'Enter'): Promise<void> {
    await tabTo(target);
    await page.keyboard.press(name);
  }
  async function confirm(): Promise<void> {
    await box('Reason').fill('Misheard');
    await press(page, 'Correct the past');
  }

  /** The server does the work at once, and the page is told of a job that is 40% done until `finish`. */
  async function slowly(address: string) {
    const work = { requests: [] as (string | undefined)[], isDone: false, result: {} };
    const job = () => ({
      id: 'slow',
      kind: 'slow',
      ...(work.isDone ? { state: 'done', result: work.result } : { state: 'running', progress: 0.4 }),
    });
    await page.route(`**${address}`, async (route) => {
      work.requests.push(route.request().headers()['idempotency-key']);
      work.result = await (await route.fetch()).json();
      await route.fulfill({ status: 202, json: { job: job() } });
    });
    await page.route('**/jobs/slow', (route) => route.fulfill({ json: job() }));
    return work;
  }

  describe('a correction', () => {
    it.each(WIDTHS)(
      'is picked, changed, previewed and confirmed by keyboard on %s',
      async (_, options) => {
        await prepare();
        await open('/history', options);
        await key(link('Correct the past'));
        await shows(card(page, 'Journal'), /90 days.*Dark deeds/);
        await key(link(/^Correct: Adjust corruption/));
        await tabTo(box('Points'));
        expect([await box('Points').inputValue(), await box('Reason').inputValue()]).toEqual([
          '2',
          'Dark deeds',
        ]);
        await expectAccessible(page);
        await page.keyboard.type('4');
        await page.keyboard.press('Enter');

        await shows(card(page, 'Changes'), 'Points 2 4');
        await shows(preview(), /1 sheet would change.*Ra-Ramses.*Corruption 5 7/);
        await expectAccessible(page);
        expect(await corruption()).toBe(5);
        await tabTo(box('Reason'));
        await page.keyboard.type('Misheard');
        await page.keyboard.press('Enter');
        await shows(card(page, 'What changed'), /The past is corrected.*Corruption 5 7/);
        expect(await corruption()).toBe(7);
        await shows(card(page, 'Journal'), /Corrected Adjust corruption.*Replaced Adjust corruption/);
        await shows(card(page, 'Journal').getByRole('deletion'), 'Points 2');
      },
      120_000,
    );

    it('links a spell that was sent by name, and corrects an amendment without showing its rows', async () => {
      await prepare();
      await world.send('UpdateCharacter', { ...RA, scrolls: ['Predict Weather'], reason: 'A gift' });
      const [{ id, rows }] = (await world.rules()).tables;
      const amendment = { tables: { [id]: rows }, options: { judgeOnly: ['Rest'] }, reason: 'Ours' };
      const { commandId } = await world.send('AmendRules', amendment);
      await open('/corrections');
      const spell = page.getByRole('link', { name: 'Predict Weather', exact: true });
      expect(await spell.getAttribute('href')).toMatch(/spells\/predict-weather$/);

      await page.goto(`${stage.app.url}/#/worlds/${world.id}/corrections/${commandId}`);
      await box('Ashley J. Williams rule').check();
      expect(await page.getByLabel('Value 1').count()).toBe(0);
      await press(page, 'Preview the change');
      await shows(card(page, 'Changes'), /Ashley J. Williams rule None Yes/);
      await confirm();
      await shows(card(page, 'What changed'), 'The past is corrected');
      expect((await world.rules()).options).toMatchObject({ ashleyJWilliams: true, judgeOnly: ['Rest'] });
      expect((await world.describe()).replacedTables).toEqual([id]);
    }, 120_000);

    it('begins at a chart or a chronicle, and both then show the corrected past', async () => {
      await prepare();
      await open('/characters/ra-ramses');
      const dot = page.locator('.chart').first().locator('.recharts-area-dot').first();
      await dot.hover({ force: true });
      await shows(page.locator('.tip'), 'Dark deeds');
      await dot.click({ force: true });
      await page
        .getByRole('dialog')
        .getByRole('link', { name: /^Correct: .*Dark deeds/ })
        .click();
      await box('Points').fill('1');
      await press(page, 'Preview the change');
      await confirm();
      await card(page, 'What changed').waitFor();

      await link('Ra-Ramses').first().click();
      await dot.hover({ force: true });
      await shows(page.locator('.tip'), /day 1: 1 /);
      await page.evaluate(`location.hash = '/worlds/${world.id}'`);
      const chronicle = card(page, 'Chronicle');
      await shows(chronicle.getByRole('deletion').filter({ hasText: 'Dark deeds' }), /^Replaced/);
      await chronicle
        .getByRole('link', { name: /^Correct: .*residing/ })
        .first()
        .click();
      await shows(card(page, 'Journal'), /^(?!.*Balbus).*Take up residence/);
      await page.goBack();
      await chronicle.getByRole('link', { name: /^Correct: .*Dark deeds/ }).click();
      await eventually(async () => expect(await box('Points').inputValue()).toBe('1'));
    }, 120_000);

    it('drops the refused only by choice, and neither preview nor choice outlasts a move of the world', async () => {
      await prepare();
      await open(`/corrections/${ids.place}`, PHONE);
      await press(page, 'Drop it');
      await shows(preview(), /1 later command would be refused.*Take up residence.*Corruption 5 2/);
      await confirm();
      await shows(page.getByRole('alert'), 'or choose to drop it');
      const drop = page.getByRole('checkbox', { name: 'Drop the command' });
      await drop.check();
      await expectAccessible(page);

      await world.send('AdjustCorruption', { ...RA, points: 1, reason: 'More' });
      await shows(preview(), /^What would change The world has moved[^\d]*$/);
      await confirm();
      await shows(page.getByRole('alert'), 'Nothing was recorded');
      expect(await retcons()).toEqual([]);
      await press(page, 'Preview again');
      await shows(preview(), 'Corruption 6 3');
      expect(await drop.isChecked()).toBe(false);
      await drop.check();
      await confirm();
      await shows(card(page, 'What changed'), '1 later command had to be dropped');
      expect(await corruption()).toBe(3);
    }, 120_000);

    it('gathers several changes, says which is at fault, and follows long work across a reload', async () => {
      await prepare();
      await open(`/corrections/${ids.advance}`);
      await eventually(async () => expect(await page.getByLabel('By: amount').inputValue()).toBe('90'));
      await page.getByLabel('By: amount').fill('60');
      await press(page, 'Preview the change');
      await shows(preview(), /The date would go from.*Corruption 5 4/);
      await link(/^Correct: New place/).click();
      await link('Put another before it').click();
      await page.getByLabel('Act', { exact: true }).selectOption('Reside');
      await pick(page, 'Place', 'The Barrow');
      await pick(page, 'Character', 'Balbus');
      await press(page, 'Preview with this act');
      await shows(preview(), 'Change 2 is not allowed');
      await shows(card(page, 'Changes').getByRole('alert'), /^Something that it names would not exist/);
      await link('Edit change 2').click();
      await page.getByLabel('Act', { exact: true }).selectOption('AdjustCorruption');
      await pick(page, 'Character', 'Balbus');
      await box('Points').fill('3');
      await box('Reason').fill('Forgotten');

      for (const [address, start, end] of [
        ['/previews/Retcon', () => press(page, 'Preview with this act'), '2 sheets would change'],
        ['/commands/Retcon', confirm, '2 sheets changed'],
      ] as const) {
        const work = await slowly(address);
        await start();
        await shows(main(), '40%');
        await page.reload();
        await shows(main(), '40%');
        work.isDone = true;
        await shows(main(), end);
        expect(work.requests).toEqual(
          address.startsWith('/previews') ? [undefined] : [expect.any(String), work.requests[0]],
        );
      }
      expect(await retcons()).toHaveLength(1);
      expect(await world.history.get('characters', 'balbus')).toMatchObject({ corruption: 3 });
    }, 120_000);
  });

  describe('a forecast', () => {
    it.each(WIDTHS)(
      'is a narrator’s too, from a sheet, with an act first, by keyboard on %s',
      async (_, options) => {
        await prepare();
        const { token } = await world.tokens.issue({ name: 'Bard', role: 'narrator' });
        await open('/characters/ra-ramses', options, token);
        await card(page, 'Over time').getByText('Dark deeds').waitFor();
        expect(await link(/^Correct/).count()).toBe(0);
        const { position } = await world.describe();
        await key(main().getByRole('link', { name: 'Forecast' }));
        await tabTo(box('Futures to play'));
        await page.keyboard.type('50');
        await key(button('Try an act first'));
        await tabTo(page.getByLabel('Act', { exact: true }));
        await page.keyboard.type('Take');
        await tabTo(box('Place'));
        await page.keyboard.type('The Barrow');
        await page.keyboard.press('Tab');
        await key(button('Try it'));
        await key(button('Forecast'));

        const outlook = card(page, 'Ra-Ramses');
        await shows(
          outlook,
          /new stage of corruption 100%.*Sheds corruption 0%.*Corruption At the end: 17 in/,
        );
        await until(page, `document.querySelectorAll('.chart .recharts-area-area').length >= 2`);
        await expectAccessible(page);
        await key(page.getByRole('checkbox', { name: 'As a table' }), 'Space');
        await shows(
          outlook.getByRole('table', { name: 'Corruption', exact: true }),
          /Year 1, month 4, day 1 5 5 5 .*Year 2, month 4, day 1 17 /,
        );
        await expectAccessible(page);
        expect(await world.describe()).toMatchObject({ position });
        await page.evaluate(`location.hash = '/worlds/${world.id}/corrections'`);
        await shows(main(), 'Nothing here');
      },
      120_000,
    );

    it('shows its progress, stops, survives a reload, and says when the world has moved', async () => {
      await prepare();
      await open('/forecast');
      await press(page, 'Forecast');
      await shows(page.getByRole('alert'), 'Choose whom');
      await pick(page, 'Characters', 'Balbus');
      const work = await slowly('/forecasts');
      await press(page, 'Forecast');
      await shows(main(), '40%');
      await press(page, 'Stop');
      await shows(main(), 'Choose whom and how long');
      await press(page, 'Forecast');
      await shows(main(), '40%');
      await page.reload();
      await shows(main(), '40%');
      work.isDone = true;
      await shows(main(), '1,000 futures, from Year 1, month 4, day 1 to Year 2, month 4, day 1');
      expect(work.requests).toHaveLength(2);
      await world.send('AdvanceTime', { by: { days: 1 } });
      await shows(main(), 'The world has moved');
    }, 120_000);
  });
});
