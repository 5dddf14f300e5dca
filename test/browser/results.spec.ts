import { afterEach, describe, expect, it } from '@jest/globals';
import type { Json, World } from '@leyline/client';
import type { Locator, Page } from 'playwright-core';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { card, expectAccessible, PHONE, pick, shows, stageForAll, tabTo } from './browser.fixture.js';

const DUEL = { character: 'merlin', against: 'wart', spell: 'darkness' };

describeWith(['chromium'], 'results and refusals', () => {
  const stage = stageForAll();
  let count = 0;
  let page: Page;
  afterEach(() => page.context().close());

  async function worldOf(ruleset: string, commands: [string, Json][], more: object = {}): Promise<World> {
    const { id } = await stage.leyline.createWorld({ id: `w${++count}`, ruleset, seed: 'steady', ...more });
    const world = stage.leyline.world(id);
    for (const [name, body] of commands) await world.send(name, body);
    return world;
  }
  const sorcerers = (more?: object) =>
    worldOf(
      'dynamic-sorcery',
      [
        ['DefineSpell', { name: 'Gate', level: 2 }],
        [
          'CreateCharacter',
          { name: 'Mira', castingLevel: 7, spellcraft: 9, health: 120, hitPoints: 30, spells: ['gate'] },
        ],
        ['CreateCharacter', { name: 'Odo', spellcraft: 15, health: 40, hitPoints: 12 }],
      ],
      more,
    );

  /** The form is sent with real dice, or other fields, that it was not given. */
  const adding = (command: string, more: Json) =>
    page.route(
      `**/commands/${command}`,
      (route) => route.continue({ postData: JSON.stringify({ ...route.request().postDataJSON(), ...more }) }),
      { times: 1 },
    );
  /** By the keyboard alone. */
  async function enter(target: Locator): Promise<void> {
    await target.click({ trial: true });
    await tabTo(target);
    await page.keyboard.press('Enter');
  }
  const submit = () => enter(page.locator('main form .primary'));
  const button = (name: string | RegExp) => page.getByRole('button', { name });
  const holds = (label: string, name: string) =>
    eventually(async () =>
      expect(await page.getByRole('combobox', { name: label, exact: true }).inputValue()).toBe(name),
    );
  async function expectHeadline(text: string, tone: string): Promise<void> {
    const headline = card(page, 'Result').getByRole('status');
    await shows(headline, new RegExp(`^${text}$`));
    expect(await headline.getAttribute('class')).toContain(tone);
  }

  describe.each([
    ['a desktop', undefined],
    ['a phone', PHONE],
  ])('on %s', (_, device) => {
    const open = async (world: World, screen: string, token?: string) =>
      (page = await stage.signedIn(`/worlds/${world.id}${screen}`, token, device));
    const go = (world: World, screen: string) => page.goto(`${stage.app.url}/#/worlds/${world.id}${screen}`);

    it('says whether a counterspell won, and keeps the worst outcome among the odds', async () => {
      const world = await worldOf('battle-magic', [
        ['CreateCharacter', { name: 'Merlin', level: 11, saveVsMagic: 2 }],
        ['CreateCharacter', { name: 'Wart', level: 11, saveVsMagic: 19 }],
      ]);
      await open(world, `/commands/Counterspell/${Object.entries(DUEL).flat().join('/')}`);
      await shows(card(page, 'Odds').locator('li.good'), /^Countered \d/);
      await shows(card(page, 'Odds').locator('li.warn'), /^Benign corruption /);
      if (device) await shows(page.locator('.gist'), /^Countered .* Annihilation [\d<.]+%$/);
      await adding('Counterspell', { rolls: { counterspell: [1, 2] } });
      await submit();
      await expectHeadline('The counterspell fails', 'warn');

      await world.send('AdvanceTime', { by: { hours: 1 } });
      await page.reload();
      await adding('Counterspell', { rolls: { counterspell: [5, 5], save: [20] } });
      await submit();
      await expectHeadline('The spell is countered', 'good');
      await shows(card(page, 'Result'), /countered Spell Darkness Against Wart 5 Counterspell roll/);
      await expectAccessible(page);
    });

    it('leads from a refusal to its remedy, and tells all who took part of a ritual that the clock wrecked', async () => {
      const world = await sorcerers({ pacing: 'clocked' });
      await open(world, '/commands/PerformRitual/character/mira');
      await pick(page, 'Spell', 'Gate');
      await shows(card(page, 'Odds'), 'Plan it first.');
      const plan = (part: Locator) => part.getByRole('link', { name: /^Plan/ });
      const address = await plan(card(page, 'Odds')).getAttribute('href');
      await submit();
      expect(await plan(page.locator('main form')).getAttribute('href')).toBe(address);
      await expectAccessible(page);
      await enter(plan(page.locator('main form')));
      await shows(page.getByRole('heading', { level: 1 }), /^Plan/);
      await holds('Character', 'Mira');
      await holds('Spell', 'Gate');
      await submit();
      await expectHeadline('The ritual is planned', 'plain');

      await page.goBack();
      await adding('PerformRitual', { assistants: ['odo'], rolls: { assist: [1] } });
      await submit();
      await shows(card(page, 'Result'), /Under way Spell Gate Ends /);
      await world.send('AdvanceTime', { by: { days: 1 } });
      await expectHeadline('The ritual is wrecked', 'bad');
      await shows(card(page, 'Result'), /wrecked Spell Gate .*Odo rolled a natural 1 .* wrecked the ritual/);
      expect(await card(page, 'Result').innerText()).not.toContain('passed a DC 12');
      await expectAccessible(page);

      const { token } = await world.tokens.issue({ name: 'Odo’s', role: 'player', characters: ['odo'] });
      await page.context().close();
      await open(world, '', token);
      await shows(
        page.getByRole('log'),
        /Odo finished performing the ritual of Gate\..*natural 1.*Odo joined Mira in performing the ritual of Gate/,
      );
    });

    it('puts the remedy before an act of a forecast, or of the past', async () => {
      const world = await sorcerers();
      const { commandId } = await world.send('Sleep', { character: 'odo' });
      async function mend(asking: RegExp, isOfThePast = false): Promise<void> {
        await page.getByLabel('Act', { exact: true }).selectOption('PerformRitual');
        if (isOfThePast) await pick(page, 'Character', 'Mira');
        await pick(page, 'Spell', 'Gate');
        await button(asking).click();
        if (!isOfThePast) await button(/^Forecast$/).click();
        await shows(page.getByRole('main'), 'Plan it first.');
        await expectAccessible(page);
        await enter(button(/^Put “Plan.*” first$/));
        await holds('Spell', 'Gate');
        await button(asking).click();
      }
      await open(world, '/forecast/characters/mira');
      await button('Try an act first').click();
      await mend(/^Try it$/);
      await shows(page.getByRole('list', { name: 'Acts to try first' }), /^Plan.*Mira.*Gate.* Perform/);

      await go(world, `/corrections/${commandId}/before/0`);
      await mend(/^Preview with this act$/, true);
      await shows(card(page, 'Changes'), /Put Plan.* before .*Put Perform.* before/);
      await shows(card(page, 'What would change'), /1 sheet would change/);
      expect(await world.history.commands({ command: 'PlanRitual' }).all()).toEqual([]);
    });

    it('tells of a finished ceremony, an undo and what is gone in the game’s words', async () => {
      const world = await worldOf('eldritch', [['CreateCharacter', RA_RAMSES]], { pacing: 'clocked' });
      const { commandId } = await world.send('PerformCeremony', {
        character: 'ra-ramses',
        spell: 'animate-dead',
        rolls: { ceremony: [20] },
      });
      const advance = await world.send('AdvanceTime', { by: { days: 1 } });
      await open(world, '');
      const log = page.getByRole('log');
      await shows(
        log,
        'The work on Animate Dead came to its end. Ra-Ramses finished performing the ceremony of Animate Dead.',
      );

      await enter(button(/^Undo: Ra-Ramses set about/));
      await shows(
        page.getByRole('dialog'),
        /Later commands depend on it\..* The work on Animate Dead came to its end\./,
      );
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      for (const undone of [advance.commandId, commandId])
        await world.send('UndoCommand', { commandId: undone, reason: 'A slip' });
      await shows(log, 'The work that had begun was taken back.');
      expect(await log.innerText()).not.toMatch(/The creation of|activity/);

      await go(world, '/characters/dagny-the-red');
      await shows(page.getByRole('alert'), /^There is no such character, or not any more\.$/);
    });
  });
});
