import { afterEach, describe, expect, it } from '@jest/globals';
import type { World } from '@leyline/client';
import { AnyCharacter, Refusal, type Ruleset } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import { RULESETS } from '@leyline/rulesets';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { apiWordFinder } from '../../libs/rulesets/api-words.fixture.js';
import { BALBUS, RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { SMITH } from '../../libs/rulesets/nest-of-candles/sheets.fixture.js';
import { castOf, scriptsOf } from '../../libs/rulesets/players.fixture.js';
import type { Step } from '../../libs/rulesets/random-play.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import {
  card,
  expectAccessible,
  goTo,
  PHONE,
  press,
  settled,
  shows,
  stageForAll,
  until,
} from './browser.fixture.js';

const RA = { character: 'ra-ramses' };
const WIDTHS: [string, BrowserContextOptions][] = [
  ['a desktop', {}],
  ['a phone', PHONE],
];

/** The first random game that leaves someone under a spell with an end. */
function enchantmentIn(ruleset: Ruleset) {
  for (const { choices, opening, steps } of scriptsOf(ruleset, 30, ['instant'])) {
    const game = new Tabletop(ruleset, choices);
    const played: Step[] = [];
    for (const step of [...opening, ...steps]) {
      if (game.attempt(step.name, step.body) instanceof Refusal) continue;
      played.push(step);
      for (const id of castOf(game)) {
        const { effects, retired }: any = game.view(AnyCharacter, id);
        const effect = effects.find(({ spell, until: end }: any) => spell && end);
        if (effect && !retired) return { choices, played, id, effect };
      }
    }
  }
  throw new Error(`No game of ${ruleset.id} lays a spell that ends.`);
}

describeWith(['chromium'], 'a sheet in the console', () => {
  const stage = stageForAll();
  let count = 0;
  let world: World;
  let page: Page;

  async function found(ruleset: string, choices: object = {}): Promise<void> {
    world = await stage.leyline.createWorld({ id: `w${++count}`, ruleset, ...choices });
  }
  async function prepare(choices?: object): Promise<void> {
    await found('eldritch', choices);
    await world.send('CreateCharacter', RA_RAMSES);
    await world.send('CreateCharacter', { ...BALBUS, labels: { party: 'blue' } });
    await world.send('CreatePlace', {
      id: 'barrow',
      name: 'The Barrow',
      area: 2500,
      power: { source: 'chaos', rank: 'major' },
    });
  }
  async function open(screen: string, options?: BrowserContextOptions, token?: string): Promise<void> {
    page = await stage.signedIn(`/worlds/${world.id}/${screen}`, token, options);
    await settled(page);
  }
  afterEach(() => page.context().close());

  const main = () => page.getByRole('main');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const box = (name: string) => page.getByLabel(name, { exact: true }).and(page.locator('input, textarea'));
  const acts = () => card(page, 'What can be done');
  const offered = () => acts().locator('a').allTextContents();
  const sheetOf = (id: string, path = 'characters') => world.history.get(path, id);
  const tokenOfRa = async () =>
    (await world.tokens.issue({ role: 'player', name: 'Pat', characters: ['ra-ramses'] })).token;
  const hasFocus = (target: Locator) => target.evaluate((each) => each.matches(':focus'));

  async function key(target: Locator): Promise<void> {
    await target.waitFor();
    for (let presses = 0; !(await hasFocus(target)); presses++) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  }
  async function save(): Promise<void> {
    await box('Reason').fill('Misheard');
    await press(page, 'Save');
    await button('Save').waitFor({ state: 'detached' });
  }

  describe('offers', () => {
    it('the main act first, then the most used, and fills the form', async () => {
      await prepare();
      const { commands } = await stage.leyline.ruleset('eldritch');
      const commandOf = (title: string) => commands.find((each) => each.title === title)!;
      await open('characters/ra-ramses');
      const first = (await acts().getByRole('link').allInnerTexts()).map(commandOf);
      expect(first[0].name).toBe('PerformCeremony');
      expect(first.slice(0, 4).map(({ use }) => use)).toEqual(Array(4).fill('often'));
      // He is no spellsinger, and resides nowhere.
      const names = (await offered()).map((title) => commandOf(title).name);
      expect(names).toContain('RetireCharacter');
      expect(names.filter((name) => ['SingSpell', 'LeavePlace'].includes(name))).toEqual([]);

      await world.send('Reside', { ...RA, place: 'barrow' });
      await eventually(async () =>
        expect((await offered()).map((title) => commandOf(title).name)).toContain('LeavePlace'),
      );
      await card(page, 'Sheet').getByRole('link', { name: 'The Barrow' }).first().click();
      await shows(card(page, 'Residents'), 'Ra-Ramses');
      await shows(main(), 'Blighted major chaos Sinkhole');
      await expectAccessible(page);
      await key(acts().getByRole('link').first());
      await eventually(async () => expect(await box('Place').inputValue()).toBe('The Barrow'));
    });

    it('an act that takes several of its kind, with it as the first', async () => {
      await found('dynamic-sorcery');
      await world.send('DefineSpell', { name: 'Spark', level: 0 });
      await open('spells/spark');
      await acts()
        .getByText(/more acts?/)
        .click();
      await acts().locator('a[href*="/MakeFetish/"]').click();
      await page.getByRole('button', { name: 'Remove Spark' }).waitFor();
    });

    it('a player only their own acts, and nothing to change', async () => {
      await prepare();
      const { commands } = await stage.leyline.ruleset('eldritch');
      await open('characters/ra-ramses', PHONE, await tokenOfRa());
      const roles = (await offered()).map((title) => commands.find((each) => each.title === title)?.role);
      expect(new Set(roles)).toEqual(new Set(['player']));
      expect(
        await main()
          .getByRole('button', { name: /^(Change|Erase)/ })
          .count(),
      ).toBe(0);
      await expectAccessible(page);

      await goTo(page, 'Characters');
      await page.getByRole('link', { name: 'Balbus' }).click();
      await shows(card(page, 'Sheet'), 'The rest is for this character’s player');
      expect([await acts().count(), await card(page, 'Labels').count()]).toEqual([0, 0]);
    });
  });

  describe('is edited', () => {
    it.each(WIDTHS)('in place, by keyboard on %s', async (_, options) => {
      await prepare();
      await open('characters/ra-ramses', options);
      const form = page.getByRole('group', { name: 'Change: Level' });
      await key(button('Change: Level'));
      expect(await box('Level').inputValue()).toBe('9');
      await page.keyboard.type('3');
      await page.keyboard.press('Escape');
      await form.waitFor({ state: 'detached' });
      expect(await hasFocus(button('Change: Level'))).toBe(true);

      await page.keyboard.press('Enter');
      expect(await box('Level').inputValue()).toBe('9');
      await page.keyboard.type('900');
      await page.keyboard.press('Tab');
      await page.keyboard.type('Long years');
      await key(button('Save'));
      await shows(form.getByRole('alert'), /^Level must be/);
      await expectAccessible(page);
      expect((await sheetOf('ra-ramses')).level).toBe(9);

      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.type('10');
      await page.keyboard.press('Enter');
      await shows(main(), 'Level 10 chaotic ceremonialist');
      await form.waitFor({ state: 'detached' });
      expect(await hasFocus(button('Change: Level'))).toBe(true);
      const sent = await world.history.commands({ command: 'UpdateCharacter' }).all();
      expect(sent.map(({ body }) => body)).toEqual([{ ...RA, level: 10, reason: 'Long years' }]);
    });

    it('in a gauge, a group and a blank, and leaves alone what play has done meanwhile', async () => {
      await prepare();
      await open('characters/ra-ramses');
      await press(page, 'Change: Corruption');
      await press(page, 'Save');
      await shows(page.getByRole('alert'), 'Nothing has been changed.');
      await box('Corruption').fill('4');
      await save();
      await shows(main(), 'Corruption 4 / 16');

      await press(page, 'Change: Abilities');
      await box('STR').fill('17');
      await world.send('UpdateCharacter', { ...RA, abilities: { dex: 5 }, reason: 'A fall' });
      await shows(card(page, 'Sheet'), 'DEX 5');
      await save();
      expect((await sheetOf('ra-ramses')).abilities).toMatchObject({ str: 17, dex: 5 });

      await press(page, 'Change: Full hit points');
      await box('Full hit points').fill('30');
      await save();
      await shows(card(page, 'Sheet'), 'Full hit points 30');
    });

    it('at a place too, and a refusal of the rules is told beside the value', async () => {
      await prepare();
      await open('places/barrow');
      await press(page, 'Change: Name');
      await box('Name').fill('The Howe');
      await save();
      await shows(page.getByRole('heading', { level: 1 }), 'The Howe');

      await page.goto(`${stage.app.url}/#/worlds/${world.id}/characters/ra-ramses`);
      await press(page, 'Change: Level');
      await box('Level').fill('10');
      await box('Reason').fill('Late');
      await world.send('RetireCharacter', { ...RA, reason: 'Old age' });
      await press(page, 'Save');
      await shows(
        page.getByRole('group', { name: 'Change: Level' }).getByRole('alert'),
        'Ra-Ramses is retired',
      );
      await press(page, 'Cancel');
      expect(await page.getByRole('alert').count()).toBe(0);
    });
  });

  it.each([...RULESETS.values()])(
    'of $id links an effect to its spell, and lets the Judge end it and change a value',
    async (ruleset) => {
      const { choices, played, id, effect } = enchantmentIn(ruleset);
      await found(ruleset.id, choices);
      for (const { name, body } of played) await world.send(name, body);
      await open(`characters/${id}`);
      const row = card(page, 'Active effects')
        .getByRole('listitem')
        .filter({ has: page.locator(`a[href$="/spells/${effect.spell}"]`) })
        .first();
      await shows(row, String((await sheetOf(effect.spell, 'spells')).name));
      await shows(row, /Ends Year \d+, month \d+, day \d+.*, in \d+ (year|day|hour|minute|second)/);
      await page.evaluate(`document.querySelectorAll('details').forEach((fold) => (fold.open = true))`);
      expect(apiWordFinder(ruleset)(await main().innerText())).toEqual([]);
      const terms = await main().getByRole('term').allInnerTexts();
      expect(terms.filter((term) => /^(Number|Casting)$|\bid$/i.test(term))).toEqual([]);

      await press(row, 'End');
      if ((await box('Reason').count()) > 0) await box('Reason').fill('Dispelled');
      await press(page, 'End it');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      expect((await sheetOf(id)).effects).not.toContainEqual(effect);

      await press(page, 'Change: Name');
      await box('Name').fill('anne-marie');
      await save();
      await shows(card(page, 'Sheet'), 'Name anne-marie');
    },
  );

  it.each(WIDTHS)(
    'tells an effect’s end by the world’s calendar, and ends it by keyboard on %s',
    async (_, options) => {
      const months = ['Thaw', 'Frost'].map((name) => ({ name, days: 180 }));
      await prepare({ calendar: { months, firstYear: 412 } });
      await world.send('ImposeCondition', {
        ...RA,
        kind: 'feebleminded',
        reason: 'A curse',
        duration: { days: 200 },
      });
      await open('characters/ra-ramses', options, await tokenOfRa());
      await shows(card(page, 'Active effects'), 'Feebleminded Cause Judge Ends 21 Frost 412, in 200 days');
      expect(await button('End').count()).toBe(0);
      await page.context().close();

      await open('characters/ra-ramses', options);
      await world.send('AdvanceTime', { by: { days: 50 } });
      await shows(card(page, 'Active effects'), 'in 150 days');
      await key(button('End'));
      await expectAccessible(page);
      await page.keyboard.type('Mercy');
      await key(button('End it'));
      await card(page, 'Active effects').waitFor({ state: 'detached' });
      expect((await sheetOf('ra-ramses')).conditions).toEqual([]);
    },
  );

  it.each(WIDTHS)('has labels, by which a list is filtered, on %s', async (_, options) => {
    await prepare();
    await open('characters/ra-ramses', options);
    await key(button('Change: Labels'));
    await key(button('Add to Labels'));
    await box('Labels 1').fill('partyName');
    await box('Value 1').fill('red-hand');
    await expectAccessible(page);
    await save();
    expect((await sheetOf('ra-ramses')).labels).toEqual({ partyName: 'red-hand' });

    const names = () => page.getByRole('rowheader').getByRole('link').allInnerTexts();
    await key(card(page, 'Labels').getByRole('link', { name: 'partyName: red-hand' }));
    await eventually(async () => expect(await names()).toEqual(['Ra-Ramses']));
    await page.getByLabel('Filter by label').selectOption('party: blue');
    await until(page, `location.hash.includes('blue')`);
    await page.reload();
    await eventually(async () => expect(await names()).toEqual(['Balbus']));
    await expectAccessible(page);
    await page.getByLabel('Filter by label').selectOption('Any label');
    await eventually(async () => expect(await names()).toEqual(['Balbus', 'Ra-Ramses']));

    await world.send('CreatePlace', { name: 'Fen', area: 100, labels: { region: 'north' } });
    await goTo(page, 'Places');
    await page.getByLabel('Filter by label').selectOption('region: north');
    await eventually(async () =>
      expect(await main().getByRole('listitem').getByRole('link').allInnerTexts()).toEqual(['Fen']),
    );
  });

  describe('of one who is erased', () => {
    const NAME = 'Zebedee';
    const traces = async () =>
      (
        await page.evaluate<string>(
          `document.documentElement.outerHTML + JSON.stringify([{ ...sessionStorage }, { ...localStorage }])`,
        )
      ).includes(NAME);

    /** Leaves a result that names him in the tab's storage, and the chronicle in its memory. */
    async function meetHim(options?: BrowserContextOptions): Promise<void> {
      await prepare();
      await world.send('CreateCharacter', { ...BALBUS, id: 'c-17', name: NAME, labels: { account: NAME } });
      await open('history', options);
      await shows(main(), NAME);
      await page.goto(`${stage.app.url}/#/worlds/${world.id}/commands/AdjustCorruption/character/c-17`);
      await box('Points').fill('2');
      await box('Reason').fill(`${NAME} lied`);
      await box('Points').press('Enter');
      await shows(card(page, 'Result'), NAME);
      expect(await page.evaluate('JSON.stringify({ ...sessionStorage })')).toContain(NAME);
    }

    it.each(WIDTHS)('asks first, and then leaves no trace of the name on %s', async (_, options) => {
      await meetHim(options);
      await card(page, 'Result').getByRole('link', { name: NAME }).first().click();
      await key(button('Erase…'));
      const dialog = page.getByRole('dialog', { name: `Erase ${NAME}` });
      await shows(dialog, /cannot be undone.*What goes Every name.*What stays Its sheet/i);
      await page.keyboard.press('Enter');
      await shows(dialog.getByRole('alert'), 'Nothing is erased until');
      await expectAccessible(page);
      expect((await sheetOf('c-17')).name).toBe(NAME);

      await page.keyboard.type('erase');
      await page.keyboard.press('Enter');
      await shows(main(), /^\[erased\].*This character was erased/);
      await eventually(async () => expect(await traces()).toBe(false));
      await expectAccessible(page);

      // What a screen first shows, before it has read anything, comes from the caches.
      await page.evaluate(`new MutationObserver(() => (window.seen ||= document.body.textContent.includes('${NAME}')))
        .observe(document.body, { subtree: true, childList: true, characterData: true })`);
      await page.goBack();
      await box('Points').waitFor();
      await page.goBack();
      await shows(main(), /History.*\[erased\]/);
      expect([await page.evaluate('window.seen'), await traces()]).toEqual([false, false]);
    });

    it.each(['open', 'away'])('is forgotten by a tab that was %s when another erased him', async (state) => {
      await meetHim();
      if (state === 'away') await page.goto('about:blank');
      await world.send('EraseCharacter', { character: 'c-17', reason: 'Asked' });
      if (state === 'away') await page.goBack();
      await box('Points').waitFor();
      await eventually(async () => expect(await traces()).toBe(false));
    });
  });

  it('tells what a bound item cost, and of its next binding only once that is begun on', async () => {
    await found('nest-of-candles');
    const smith = { character: 'smith', item: 'Longsword' };
    await world.send('CreateCharacter', SMITH);
    await world.send('PrepareItem', { ...smith, spent: 7500 });
    await world.send('BeginBindingAct', { ...smith, theme: 'fire' });
    await world.send('ResolveBindingAct', {
      character: 'smith',
      challengeMet: true,
      cr: 7,
      rolls: { binding: [13] },
    });
    await world.send('SettlePower', { ...smith, description: 'It flames', price: 8000 });
    await open('characters/smith');
    await shows(card(page, 'Sheet'), /Longsword .*Paid 7,500 gp Price 8,000 gp/);
    expect(await card(page, 'Sheet').innerText()).not.toMatch(/spent|shortfall|\b0 gp/i);

    await world.send('PrepareItem', { ...smith, spent: 400 });
    await shows(card(page, 'Sheet'), /Spent on the next binding 400 gp .*Still to be spent 600 gp/);
  });
});
