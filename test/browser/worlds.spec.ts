import { describe, expect, it } from '@jest/globals';
import type { RulesetDescription, World } from '@leyline/client';
import { RULESETS } from '@leyline/rulesets';
import fc from 'fast-check';
import type { Page } from 'playwright-core';
import { OWN_SCREENS } from '../../apps/console/commands/own-screens.js';
import { titleOfField } from '../../apps/console/schema/titles.js';
import { inWords } from '../../apps/console/schema/words.js';
import { games, type Play } from '../../libs/rulesets/random-play.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { inRepository } from '../services/repository.js';
import {
  card,
  expectAccessible,
  goTo,
  PHONE,
  pick,
  press,
  settled,
  shows,
  stageForAll,
  until,
} from './browser.fixture.js';

const RAW = /[{}]|":|\[object|undefined|\bnull\b|NaN/;

/** Plays the ruleset's own random game for a while, so that its sheets have something on them. */
async function play(world: World, ruleset: string): Promise<void> {
  const exported = Object.values<any>(await import(`../../libs/rulesets/${ruleset}/play.fixture.js`));
  const game: Play = exported.find((each) => each.opening);
  const steps = fc.sample(games(game, 60), { seed: 1, numRuns: 5 }).sort((a, b) => b.length - a.length)[0];
  for (const { name, body } of steps) await world.attempt(name, body);
}

async function open(page: Page, screen: string, title: string): Promise<void> {
  await page.evaluate(`location.hash = ${JSON.stringify(screen)}`);
  await until(page, `document.querySelector('h1')?.textContent === ${JSON.stringify(title)}`);
}

describeWith(['chromium'], 'worlds in the console', () => {
  const stage = stageForAll({ LEYLINE_RULESETS: inRepository('dist/test/rulesets/unruly.js') });

  describe.each([...RULESETS.keys()])('of the %s ruleset', (id) => {
    let page: Page;
    let ruleset: RulesetDescription;

    it('have a form for every command, with a labelled control for each field', async () => {
      await play(await stage.leyline.createWorld({ id, ruleset: id }), id);
      ruleset = await stage.leyline.ruleset(id);
      page = await stage.signedIn(`/worlds/${id}`);
      const forms = ruleset.commands.filter((each) => !OWN_SCREENS.has(each.name));
      for (const { name, title, schema } of forms) {
        await open(page, `/worlds/${id}/commands/${name}`, title);
        const labels: string[] =
          await page.evaluate(`[...document.querySelectorAll('form > .fields > .field, form > details > .fields > .field')].flatMap((field) =>
          field.querySelector('input, select, textarea, button') ? field.querySelector('label, legend').textContent : [])`);
        const fields = Object.entries(schema.properties ?? {}).filter(
          ([key, field]) => key !== 'rolls' && field['x-shown'] !== false,
        );
        expect([name, ...labels.sort()]).toEqual([
          name,
          ...fields.map(([key, field]) => titleOfField(key, field)).sort(),
        ]);
      }
    }, 180_000);

    it('have sheets that read as words', async () => {
      for (const { path } of ruleset.collections) {
        const { items } = await stage.leyline.world(id).list(path, { limit: 4 }).page();
        if (path === 'characters') expect(items.length).toBeGreaterThan(0);
        for (const view of items) {
          await open(page, `/worlds/${id}/${path}/${view.id}`, String(view.name ?? inWords(view.id)));
          await settled(page);
          expect(await card(page, 'Sheet').getByRole('term').count()).toBeGreaterThan(0);
          expect(await page.getByRole('main').innerText()).not.toMatch(RAW);
        }
        if (path === 'characters') await expectAccessible(page);
      }
      await page.close();
    }, 180_000);
  });

  it('of a studio’s ruleset are created and played by its own forms', async () => {
    const page = await stage.signedIn('/new');
    await page.getByRole('textbox', { name: 'Name' }).fill('Imps');
    await page.getByLabel('Ruleset').selectOption('unruly');
    await press(page, 'Create the world');
    await shows(card(page, 'Roster'), /No one has entered play yet\.$/);

    await open(page, '/worlds/imps/commands/Summon', 'Summon');
    await page.getByLabel('Id', { exact: true }).fill('puck');
    await press(page, 'Summon');
    await shows(card(page, 'Result'), 'puck came.');
    await open(page, '/worlds/imps/commands/Prank/character/puck', 'Prank');
    await page.getByRole('textbox', { name: 'Prank' }).fill('decide');
    await press(page, 'Prank');
    await shows(page.getByRole('alert'), 'A rule of the unruly ruleset failed');

    for (const [screen, title] of [
      ['characters', 'Characters'],
      ['characters/puck', 'Puck'],
      ['history', 'History'],
      ['time', 'Time'],
    ]) {
      await open(page, `/worlds/imps/${screen}`, title);
      await settled(page);
      expect(await page.getByRole('main').innerText()).not.toMatch(RAW);
    }
    await page.close();
  });

  it('name what a character holds on the sheet', async () => {
    const world = await stage.leyline.createWorld({ id: 'held', ruleset: 'eldritch' });
    await world.roster.import('name,kind,level,alignment\nPell,none,1,neutral\n');
    await world.attempt('ImposeCondition', { character: 'pell', kind: 'feebleminded', reason: 'A curse' });
    const page = await stage.signedIn('/worlds/held/characters/pell');
    await shows(card(page, 'Active effects'), 'Feebleminded Cause Judge No set end');
    await page.close();
  });

  it('show a narrator every sheet in full, and nothing to do', async () => {
    const world = await stage.leyline.createWorld({ id: 'narrated', ruleset: 'eldritch' });
    await world.roster.import('name,kind,level,alignment\nPell,none,1,neutral\n');
    const { token } = await world.tokens.issue({ role: 'narrator', name: 'Bard' });
    const page = await stage.signedIn('/worlds/narrated/characters/pell', token);
    await shows(card(page, 'Sheet'), /Alignment/);
    await open(page, '/worlds/narrated', 'narrated');
    expect(await page.locator('a[href*="/commands"], a[href$="/players"], a[href$="/time"]').count()).toBe(0);
    await world.rename('Retold');
    await until(page, `document.querySelector('h1')?.textContent === 'Retold'`);
    await page.close();
  });

  it('are created, given a roster, and show what is under way, all on a phone', async () => {
    const page = await stage.signedIn('/new', undefined, PHONE);
    await page.getByRole('textbox', { name: 'Name' }).fill('Auran');
    await page.getByLabel('Ruleset').selectOption('eldritch');
    await page.getByLabel('Pacing').selectOption('clocked');
    await page.getByLabel('Seed, calendar and options').check();
    await expectAccessible(page);
    await press(page, 'Create the world');
    await shows(card(page, 'Roster'), 'No one has entered play yet');

    const choose = (level: string) => {
      const csv = `name,kind,level,alignment,tradition,implements,repertoire\nRa,ceremonialist,${level},lawful,liturgical,3,Bless\n`;
      return page
        .getByLabel('A CSV file')
        .setInputFiles({ name: 'roster.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
    };
    await press(page, 'Import a roster');
    await choose('high');
    await shows(page.getByRole('alert'), /Row 2, column level/);
    await choose('5');
    await shows(page.getByRole('dialog'), 'This would create 1 character');
    await press(page, 'Import');
    await shows(card(page, 'Roster'), 'Ra Level 5');

    await goTo(page, 'Ceremony');
    await pick(page, 'Character', 'Ra');
    await pick(page, 'Spell', 'Bless');
    await shows(card(page, 'Odds'), 'Success');
    await press(page, 'Perform a ceremony');
    await shows(card(page, 'Result'), 'Under way');
    await expectAccessible(page);
    await goTo(page, 'World');
    await shows(card(page, 'Under way'), /Perform a ceremony Interrupt Ra .* left/);
    await expectAccessible(page);
    await page.close();
  });

  it('keep only the rows in sight of a roster of 10,000, and read again only who has changed', async () => {
    const world = await stage.leyline.createWorld({ id: 'crowd', ruleset: 'eldritch' });
    const rows = Array.from({ length: 10_000 }, (_, index) => `Pilgrim ${index + 1},none,1,neutral\n`);
    await world.roster.import(`name,kind,level,alignment\n${rows.join('')}`);
    await eventually(() => world.get('characters', 'pilgrim-1'), { timeoutMs: 120_000 });
    const page = await stage.signedIn('/worlds/crowd/characters');
    await page.getByText('10,000 characters', { exact: true }).waitFor({ timeout: 120_000 });
    expect(await page.getByRole('row').count()).toBeLessThan(50);
    await page.locator('.scroller').evaluate((scroller: any) => scroller.scrollTo(0, scroller.scrollHeight));
    await shows(page.getByRole('table'), 'Pilgrim 10000');

    const reads: URL[] = [];
    page.on('request', (request) => reads.push(new URL(request.url())));
    await page.getByRole('searchbox').fill('pilgrim 7777');
    await world.send('AdjustCorruption', { character: 'pilgrim-7777', points: 3, reason: 'A bad dream' });
    await shows(page.getByRole('table'), /Stigma Pilgrim 7777 Level 1 neutral 3 \/ 10/);
    const ofCharacters = reads.filter(({ pathname }) => pathname.includes('/characters'));
    expect(ofCharacters.map(({ searchParams }) => searchParams.get('id'))).toEqual(['pilgrim-7777']);
  }, 300_000);
});
