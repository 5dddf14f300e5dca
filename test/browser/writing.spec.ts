import { afterEach, describe, expect, it } from '@jest/globals';
import type { World } from '@leyline/client';
import type { Page } from 'playwright-core';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { card, expectAccessible, goTo, pick, press, shows, stageForAll } from './browser.fixture.js';

const WEEK = 7 * 86_400;
const SAVES = { paralysis: 13, death: 12, blast: 15, staffs: 11, spells: 14 };
const ANYONE = { kind: 'ceremonialist', level: 3, alignment: 'lawful' };
const SHEETS = [
  { name: 'Ann', race: 'elf', saves: SAVES, scrolls: ['bless'] },
  { name: 'Anna O’Dell' },
  { name: 'Bo' },
  { name: 'Cy' },
  { name: 'Cy' },
];

describeWith(['chromium'], 'writing from the console', () => {
  const stage = stageForAll();
  let count = 0;
  let world: World;
  let page: Page;
  /** The body of each command that the page has sent. */
  let sent: unknown[];

  async function open(screen: string): Promise<void> {
    world = stage.leyline.world(
      (await stage.leyline.createWorld({ id: `world-${++count}`, ruleset: 'eldritch' })).id,
    );
    for (const each of SHEETS) await world.send('CreateCharacter', { ...ANYONE, ...each });
    page = await stage.signedIn(`/worlds/${world.id}${screen}`);
    sent = [];
    page.on(
      'request',
      (request) => request.url().includes('/commands/') && sent.push(request.postDataJSON()),
    );
  }
  afterEach(() => page.context().close());

  const box = (name: string) => page.getByLabel(name, { exact: true }).and(page.locator('input, textarea'));
  const holds = (name: string, value: string) =>
    eventually(async () => expect(await box(name).inputValue()).toBe(value));
  const sheet = (id: string) => world.history.get('characters', id);
  const time = async () => (await world.clock()).time;
  async function send(button: string): Promise<void> {
    await Promise.all([page.waitForResponse(/\/commands\//), press(page, button)]);
  }

  /** The server records each request to the address, and the page hears nothing of it. */
  async function loseReplies(address: string, act: () => Promise<void>): Promise<void> {
    await page.route(address, (route) => route.fetch().then(() => route.abort()));
    await act();
    await shows(page.getByRole('alert'), 'Leyline does not answer');
    await page.unroute(address);
  }

  describe('an update', () => {
    const update = () => send('Edit sheet');

    it('corrects one save, clears what is emptied, and says what cannot be cleared', async () => {
      await open('/commands/UpdateCharacter/character/ann');
      await holds('Race', 'Elf');
      await box('Reason').fill('Errata');
      await box('Death').fill('9');
      await box('Blast').clear();
      await box('Race').clear();
      await box('Level').clear();
      await update();
      await shows(page.getByRole('alert'), 'Level cannot be cleared');
      await box('Level').fill('3');
      await update();
      const { saves, race } = await sheet('ann');
      expect({ saves, race }).toEqual({ saves: { ...SAVES, death: 9, blast: undefined } });
    }, 120_000);

    it('takes no edit on to the next character', async () => {
      await open('/commands/UpdateCharacter/character/ann');
      await holds('Level', '3');
      await box('Reason').fill('Errata');
      await box('Level').fill('9');
      await pick(page, 'Character', 'Bo');
      await holds('Name', 'Bo');
      await holds('Level', '3');
      await box('Stigma').fill('1');
      await update();
      expect(sent).toEqual([{ character: 'bo', reason: 'Errata', stigma: 1 }]);
    }, 120_000);

    it('never takes back play', async () => {
      await open('/commands/UpdateCharacter/character/ann');
      await holds('Corruption', '0');
      await box('Reason').fill('Errata');
      await box('Corruption').fill('2');
      await update();
      await pick(page, 'Scrolls', 'Slumber');
      await world.send('UpdateCharacter', { character: 'ann', scrolls: ['bless', 'bane'], reason: 'Found' });
      await world.send('AdjustCorruption', { character: 'ann', points: 3, reason: 'Dark deeds' });
      await holds('Corruption', '5');
      await update();
      expect(await sheet('ann')).toMatchObject({ corruption: 5, scrolls: ['bless', 'slumber', 'bane'] });

      await press(page, 'Edit sheet');
      await shows(page.getByRole('alert'), 'Nothing on the sheet has been changed');
      expect(sent).toHaveLength(2);
    }, 120_000);
  });

  it('leads from the address of a command that takes ids or tables to its own screen', async () => {
    await open('');
    for (const [command, screen] of [
      ['AmendRules', 'settings/rules'],
      ['UndoCommand/commandId/any', 'history'],
      ['Retcon', 'corrections'],
    ]) {
      await page.goto(`${stage.app.url}/#/worlds/${world.id}/commands/${command}`);
      await page.waitForURL(`**/#/worlds/${world.id}/${screen}`);
    }
  }, 120_000);

  describe('a picker', () => {
    it('takes a whole name that was only typed, and sends nothing for part of one', async () => {
      await open('/commands/AdjustCorruption/character/bo');
      await holds('Character', 'Bo');
      await box('Points').fill('1');
      await box('Reason').fill('Dark deeds');
      for (const text of ['Anna', 'Cy', 'Nobody']) {
        await box('Character').fill(text);
        await press(page, 'Adjust corruption');
        await box('Points').click();
        await shows(page.getByRole('alert'), 'Choose one from the list');
      }
      await expectAccessible(page);
      for (const text of ["anna o'dell", 'Ann']) {
        await box('Character').fill(text);
        await send('Adjust corruption');
        await shows(card(page, 'Result'), /See Ann/);
      }
      expect(sent).toMatchObject([{ character: 'anna-odell' }, { character: 'ann' }]);
    }, 120_000);

    it('of a list does the same, and sends a list that was emptied', async () => {
      await open('/commands/PerformCeremony/character/bo');
      await pick(page, 'Spell', 'Bless');
      await box('Assistants').pressSequentially('Anna O’Dell');
      await page.getByRole('heading', { level: 1 }).click();
      await box('Assistants').fill('An');
      await page.getByRole('heading', { level: 1 }).click();
      await press(page, 'Roll');
      await box('Assistants').fill('Ann');
      await page.getByRole('heading', { level: 1 }).click();
      await send('Roll');
      for (const name of ['Anna O’Dell', 'Ann']) await press(page, `Remove ${name}`);
      await send('Roll');
      await press(page, 'Leave out Assistants');
      await send('Roll');
      const ceremony = { character: 'bo', spell: 'bless' };
      expect(sent).toEqual([
        { ...ceremony, assistants: ['anna-odell', 'ann'] },
        { ...ceremony, assistants: [] },
        ceremony,
      ]);
    }, 120_000);
  });

  describe('a button', () => {
    /** Sends the form twice at once, and a third time the moment that the page shows the reply. */
    const sendThrice = (reply: string) =>
      page.evaluate(`new Promise((resolve) => {
        const form = document.querySelector('form');
        const watcher = new MutationObserver(() => {
          if (!document.querySelector(${JSON.stringify(reply)})) return;
          watcher.disconnect();
          resolve(form.requestSubmit());
        });
        watcher.observe(document.body, { childList: true, subtree: true });
        form.requestSubmit();
        form.requestSubmit();
      })`);

    it('records once when pressed twice, however quick the reply, and again when that is meant', async () => {
      await open('/time');
      await sendThrice('[aria-label="Undo: this advance"]');
      await send('Advance');
      expect(await time()).toBe(2 * WEEK);

      await goTo(page, 'Players');
      await box('Name').fill('Dee');
      await page.getByLabel('Role').selectOption('spectator');
      await sendThrice('#invitation');
      await box('Name').fill('Eve');
      await page.getByLabel('Role').selectOption('spectator');
      await page.getByRole('button', { name: 'Make a link' }).dblclick();
      await shows(card(page, 'At the table'), 'Eve');
      expect(await world.tokens.list().all()).toMatchObject([{ name: 'Dee' }, { name: 'Eve' }]);
      expect(await page.getByRole('alert').count()).toBe(0);
    }, 120_000);

    it('records a command once when its reply is lost, even across a reload', async () => {
      await open('/time');
      await loseReplies('**/commands/AdvanceTime', () => press(page, 'Advance'));
      await page.reload();
      await send('Advance');
      await shows(card(page, 'Advance'), 'The two are recorded as one');
      expect(await time()).toBe(WEEK);
      await send('Advance');
      expect(await time()).toBe(2 * WEEK);
    }, 120_000);

    it('makes one world when the reply is lost', async () => {
      await open('');
      await page.evaluate(`location.hash = '/new'`);
      await box('Name').fill('Twice');
      await page.getByLabel('Ruleset').selectOption('eldritch');
      await loseReplies('**/v1/worlds', () => press(page, 'Create the world'));
      await press(page, 'Create the world');
      await shows(page.getByRole('banner'), 'Twice');
      expect((await stage.leyline.worlds().all()).filter(({ name }) => name === 'Twice')).toHaveLength(1);
    }, 120_000);
  });

  it('names the command and its reach before an undo, and what stands in its way', async () => {
    await open('');
    const rows = Array.from({ length: 14 }, (_, index) => `Pilgrim ${index + 1},none,1,neutral\n`);
    await world.roster.import(`name,kind,level,alignment\n${rows.join('')}`);
    await world.send('CreatePlace', {
      name: 'Barrow',
      area: 2500,
      power: { source: 'chaos', rank: 'major' },
    });
    await world.send('Reside', { character: 'ann', place: 'barrow' });
    const { commandId } = await world.send('AdvanceTime', { by: { years: 1 } });
    const { eventCount } = await world.job(commandId);
    const dialog = page.getByRole('dialog');
    const undo = async (line: RegExp, reach: string | RegExp) => {
      await page.getByRole('button', { name: line }).click();
      await shows(dialog, reach);
    };

    await undo(/Undo: Ann .*Barrow/, 'Later commands depend on it');
    expect(await dialog.getByRole('textbox').count()).toBe(0);
    await press(dialog, 'Close');
    await undo(
      /Undo: Pilgrim/,
      /whole of Import roster, which recorded 28 events\. Removes 14 characters: Pilgrim 1, .* and 2 more\./,
    );
    await press(dialog, 'Close');
    await undo(
      /Undo: The clock/,
      `whole of Advance time, which recorded ${eventCount} events. Sets the clock back by 1 year, to Year 1, month 1, day 1. Restores 1 character: Ann.`,
    );
    await expectAccessible(page);
    expect(sent).toEqual([]);
    await page.keyboard.type('Too far');
    await send('Undo it');
    expect(await time()).toBe(0);
  }, 120_000);
});
