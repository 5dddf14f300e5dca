import { afterEach, describe, expect, it } from '@jest/globals';
import type { World } from '@leyline/client';
import type { Locator, Page } from 'playwright-core';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { card, expectAccessible, goTo, PHONE, pick, shows, stageForAll, until } from './browser.fixture.js';

const DAY = 86_400;
const RA =
  'name,kind,level,alignment,tradition,implements,repertoire\nRa,ceremonialist,5,lawful,liturgical,3,Bless\n';
const pilgrims = (count: number, last = 1) =>
  `name,kind,level,alignment\n${Array.from({ length: count }, (_, index) => `Pilgrim ${index + 1},none,${index + 1 === count ? last : 1},neutral\n`).join('')}`;

/** By the keyboard alone: Tab until it has the focus, then Enter. */
async function press(part: Page | Locator, name: string | RegExp): Promise<void> {
  const button = part.getByRole('button', { name, exact: true });
  const { keyboard } = button.page();
  await button.click({ trial: true });
  for (let tabs = 0; !(await button.evaluate((each: any) => each.matches(':focus'))); tabs++) {
    expect(tabs).toBeLessThan(80);
    await keyboard.press('Tab');
  }
  await keyboard.press('Enter');
}

describeWith(['chromium'], 'what the console shows', () => {
  const stage = stageForAll();
  let count = 0;
  let page: Page;

  async function newWorld(roster: string, more: object = {}): Promise<World> {
    const id = `world-${++count}`;
    await stage.leyline.createWorld({ id, ruleset: 'eldritch', seed: 'steady', ...more });
    await stage.leyline.world(id).roster.import(roster);
    return stage.leyline.world(id);
  }
  async function haunt(world: World, characters: readonly string[]): Promise<void> {
    await world.send('CreatePlace', {
      name: 'Barrow',
      area: 2500,
      power: { source: 'chaos', rank: 'major' },
    });
    for (const character of characters) await world.send('Reside', { character, place: 'barrow' });
  }
  const addressHas = (text: string) => until(page, `location.hash.includes(${JSON.stringify(text)})`);
  afterEach(() => page.context().close());

  describe.each([
    ['a desktop', {}],
    ['a phone', PHONE],
  ])('on %s', (_, device) => {
    const open = async (world: World, screen: string, token?: string) =>
      (page = await stage.signedIn(`/worlds/${world.id}${screen}`, token, device));

    it('follows a clocked act to its end, its interruption or its undoing', async () => {
      const world = await newWorld(RA, { pacing: 'clocked' });
      await open(world, '/commands/PerformCeremony/character/ra');
      const result = card(page, 'Result');
      await pick(page, 'Spell', 'Bless');
      await page.getByLabel('Enter real dice').check();
      await page.getByRole('textbox', { name: 'Ceremony throw', exact: true }).fill('20');
      await page.keyboard.press('Enter');
      await shows(result, 'Under way');

      const advance = await world.send('AdvanceTime', { by: { days: 1 } });
      await shows(result, /^Result Undo The ceremony works Spell Bless 20 .*Bless/);
      await page.reload();
      await shows(result, /^Result Undo The ceremony works Spell Bless 20 .*Bless/);
      const spell = page.getByRole('combobox', { name: 'Spell' });
      await eventually(async () => expect(await spell.inputValue()).toBe('Bless'));
      await expectAccessible(page);

      const undo = ({ commandId }: { commandId: string }) =>
        world.send('UndoCommand', { commandId, reason: 'A slip' });
      await undo(advance);
      await shows(result, 'Under way');
      const interruption = await world.send('InterruptActivity', { character: 'ra', reason: 'An arrow' });
      await shows(result, /Interrupted .*An arrow/);
      await undo(interruption);
      await undo((await world.history.commands({ command: 'PerformCeremony' }).all())[0]);
      await shows(result, /^Result Undone /);
    }, 120_000);

    it('withdraws a preview and a digest that no longer hold, and advances to a named date', async () => {
      const world = await newWorld(RA);
      await haunt(world, ['ra']);
      await open(world, '/time');
      const months = [
        { name: 'Deep-Winter', days: 180 },
        { name: 'High Sun', days: 180 },
      ];
      await world.send('AmendRules', { calendar: { months, firstYear: 1492, era: 'AR' }, reason: 'Names' });
      await shows(page.getByRole('main'), '1 Deep-Winter 1492 AR');
      await press(page, 'To a date');
      await page.getByLabel('Month').selectOption({ label: 'High Sun' });
      await press(page, 'Preview');
      const [preview, digest] = [card(page, 'What would happen'), card(page, 'What happened')];
      await shows(preview, /181 days, to 2 High Sun 1492 AR.* Ra Corruption/);
      await expectAccessible(page);

      await world.send('AdvanceTime', { by: { days: 1 } });
      await shows(preview, /happen The world has moved since the preview\. Preview again$/);
      await press(page, 'Preview again');
      await shows(preview, '180 days, to 2 High Sun');
      await press(page, 'Advance');
      await shows(digest, /happened Undo 180 days/);
      expect((await world.clock()).time).toBe(181 * DAY);

      await digest.getByRole('link', { name: 'Ra' }).press('Enter');
      await card(page, 'Sheet').waitFor();
      await page.goBack();
      await shows(digest, /happened Undo 180 days/);
      await world.send('CreatePlace', { name: 'Mill', area: 100 });
      await shows(digest, 'The world has moved on since');
      const [, advance] = await world.history.commands({ command: 'AdvanceTime' }).all();
      await world.send('Retcon', {
        changes: [{ commandId: advance.commandId, drop: true }],
        reason: 'Too far',
      });
      await shows(digest, /happened The past has been corrected since this advance[^\d]*$/);
    }, 120_000);

    it('lets an advance that began elsewhere be stopped, after a reload too', async () => {
      const world = await newWorld(pilgrims(8));
      await haunt(
        world,
        (await world.history.list('characters').all()).map(({ id }) => id),
      );
      await open(world, '/time');
      const advance = world.send('AdvanceTime', { by: { years: 90_000 } });
      await page.getByRole('button', { name: 'Stop here' }).waitFor();
      await page.reload();
      await press(page, 'Stop here');
      expect((await advance).result.cancelled).toBe(true);
      await shows(card(page, 'What happened'), /It was stopped early.*Pilgrim 1 /);
      await expectAccessible(page);
    }, 180_000);

    it('keeps the search, the sort and the slider, and turns back to the first page when that moves', async () => {
      const world = await newWorld(RA);
      const early = world.position;
      await world.roster.import(pilgrims(201));
      await world.send('AdjustCorruption', { character: 'pilgrim-17', points: 3, reason: 'A dream' });
      await open(world, '/characters');
      await page.getByRole('searchbox').fill('pilgrim 1');
      await press(page, 'Corruption');
      await page.getByRole('link', { name: 'Pilgrim 17', exact: true }).press('Enter');
      await card(page, 'Sheet').waitFor();
      await page.goBack();
      await shows(page.getByRole('row').nth(1), 'Pilgrim 17 ');
      expect(await page.getByRole('searchbox').inputValue()).toBe('pilgrim 1');

      await goTo(page, 'History');
      const then = card(page, 'Characters then');
      await then.getByRole('button', { name: 'Next 200' }).press('Enter');
      await shows(then, /Previous 200 .*Pilgrim 99 /);
      await page.getByRole('slider').fill(String(early));
      await shows(then, /^Characters then (?!.*Previous).* Ra Level/);
      await addressHas(`at=${early}`);
      await page.reload();
      await goTo(page, 'World');
      await page.goBack();
      await shows(then, /^Characters then (?!.*Previous).* Ra Level/);
      expect(await page.getByRole('slider').inputValue()).toBe(String(early));
    }, 120_000);

    it('marks the dead, and sorts by who is nearest the next stage', async () => {
      const world = await newWorld(
        'name,kind,level,alignment,wis,corruption\nAda,none,1,neutral,18,9\nBo,none,1,neutral,10,0\nCy,none,1,neutral,6,4\n',
      );
      await open(world, '/characters');
      const table = page.getByRole('table');
      await press(page, 'Nearest to the next stage');
      await shows(table, /Cy .*4 \/ 6.* Ada .*9 \/ 18.* Bo /);
      await world.send('ImposeCondition', { character: 'bo', kind: 'dead', reason: 'A fall' });
      await shows(table, /Bo Dead ?Level 1/);
      await expectAccessible(page);
      await page.getByRole('searchbox').fill('dead');
      await eventually(async () => expect(await table.getByRole('link').allInnerTexts()).toEqual(['Bo']));
    }, 120_000);

    it('keeps a second invitation when asked to, and switches between the two', async () => {
      const invite = async (name: string) => {
        const world = await newWorld(RA, { name });
        return { world, ...(await world.tokens.issue({ role: 'player', name, characters: ['ra'] })) };
      };
      const [north, south] = [await invite('North'), await invite('South')];
      page = await stage.visitor(device);
      const onDevice = () => page.evaluate<string>('JSON.stringify(localStorage)');
      for (const { token, name } of [north, south]) {
        await page.goto(`${stage.app.url}/#/join/${token}`);
        await shows(page.getByRole('banner'), name);
        await page.reload();
        expect(await onDevice()).not.toContain(token);
        await press(page, 'Stay signed in on this device');
      }
      const closed = page;
      page = await closed.context().newPage();
      await closed.close();
      await page.goto(stage.app.url);
      await shows(page.getByRole('banner'), 'South');
      await press(page, 'Switch invitation');
      await shows(page.getByRole('dialog'), /South Ra In use .* North Ra Switch/);
      await expectAccessible(page);
      await press(page, 'Switch to North: Ra');
      await shows(page.getByRole('banner'), 'North');

      await north.world.tokens.revoke(north.id);
      await press(page, 'Switch to South: Ra');
      await shows(page.getByRole('banner'), 'South');
      expect(await onDevice()).not.toContain(north.token);
      await press(page, 'Sign out');
      expect(await onDevice()).not.toContain(south.token);
    }, 120_000);

    it('shows what an import would change, as the sheets now stand', async () => {
      const world = await newWorld(pilgrims(20));
      await open(world, '/characters');
      await press(page, 'Import a roster');
      const file = { name: 'roster.csv', mimeType: 'text/csv', buffer: Buffer.from(pilgrims(20, 4)) };
      await page.getByLabel('A CSV file').setInputFiles(file);
      const dialog = page.getByRole('dialog');
      await shows(
        dialog,
        /change 1 character\. The other 19 stay as they are\. Pilgrim 20 row 21 Level from 1 to 4/,
      );
      await expectAccessible(page);
      await world.send('UpdateCharacter', { character: 'pilgrim-20', level: 2, reason: 'Earned' });
      await shows(dialog, 'Level from 2 to 4');
      await press(dialog, 'Import');
      await eventually(async () =>
        expect((await world.history.get('characters', 'pilgrim-20')).level).toBe(4),
      );
    }, 120_000);
  });
});
