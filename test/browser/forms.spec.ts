import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import type { World } from '@leyline/client';
import { RULESETS } from '@leyline/rulesets';
import type { Locator, Page } from 'playwright-core';
import { OWN_SCREENS } from '../../apps/console/commands/own-screens.js';
import { searched } from '../../apps/console/commands/search.js';
import { draftOf, valueOf } from '../../apps/console/forms/draft.js';
import { fieldOf, withoutNull } from '../../apps/console/schema/shapes.js';
import { apiWordFinder } from '../../libs/rulesets/api-words.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import {
  card,
  descriptionOf,
  expectAccessible,
  PHONE,
  pick,
  shows,
  stageForAll,
  tabTo,
  until,
} from './browser.fixture.js';

const RA = {
  name: 'Ra',
  kind: 'ceremonialist',
  level: 5,
  alignment: 'lawful',
  traditions: ['liturgical'],
  implements: { liturgical: 5 },
  repertoire: ['bless'],
};
const OF_PROGRAMS = /\b([Ii]ds?|JSON|be an object|true|false)\b/;

describeWith(['chromium'], 'the console’s forms', () => {
  const stage = stageForAll();
  let count = 0;
  let page: Page;
  let world: World;
  /** The body of each command that the page has sent. */
  let sent: unknown[] = [];

  async function signIn(...how: Parameters<typeof stage.signedIn>): Promise<void> {
    await page?.context().close();
    page = await stage.signedIn(...how);
    page.on(
      'request',
      (request) => request.url().includes('/commands/') && sent.push(request.postDataJSON()),
    );
  }

  async function newWorld(ruleset = 'eldritch', more: object = {}): Promise<void> {
    world = await stage.leyline.createWorld({ id: `world-${++count}`, ruleset, ...more });
    if (ruleset === 'eldritch') await world.send('CreateCharacter', RA);
    sent = [];
  }

  async function open(screen: string): Promise<void> {
    await page.evaluate(`document.querySelector('h1')?.setAttribute('data-left', '');
      location.hash = ${JSON.stringify(`/worlds/${world.id}/${screen}`)}`);
    await until(
      page,
      `!!document.querySelector('h1:not([data-left])') && !document.querySelector('.loading')`,
    );
  }

  const box = (name: string) =>
    page.getByLabel(name, { exact: true }).and(page.locator('input, textarea, select'));
  const says = (field: Locator, text: string) =>
    eventually(async () => expect(await descriptionOf(page, field)).toContain(text));
  const hasFocus = async (part: Locator) => (await part.and(page.locator(':focus')).count()) === 1;
  const submit = () => page.locator('main form button.primary').press('Enter');

  /** By the keyboard alone. */
  async function type(part: Locator, ...keys: string[]): Promise<void> {
    await tabTo(part);
    for (const key of keys)
      await (key.length > 1 && /^[A-Z]/.test(key) ? page.keyboard.press(key) : page.keyboard.type(key));
  }

  afterAll(() => page?.context().close());

  describe.each([
    ['a desktop', undefined],
    ['a phone', PHONE],
  ])('on %s', (_, device) => {
    beforeAll(() => signIn('/', undefined, device), 60_000);

    it('list the commands by topic, the most used first, and find them by what they do', async () => {
      await newWorld();
      await open('commands');
      const { topics } = await stage.leyline.ruleset('eldritch');
      expect(await page.getByRole('heading', { level: 2 }).allTextContents()).toEqual(topics);
      await shows(
        card(page, 'Ceremonies'),
        /^Ceremonies Perform a ceremony .*Acquire implements .*Offer to assist/,
      );
      await type(page.getByRole('searchbox'), 'teach');
      await shows(card(page, 'Best matches'), /Study a spell/);
      await expectAccessible(page);
      await type(page.getByRole('link', { name: 'Study a spell' }), 'Enter');
      await shows(page.getByRole('heading', { level: 1 }), 'Study a spell');
    }, 60_000);

    it('fold a rare field away until it holds an error or a value', async () => {
      await newWorld();
      await open('commands/PerformCeremony/character/ra');
      await pick(page, 'Spell', 'Bless');
      const [more, questions] = [page.getByText('More options'), box('Questions')];
      expect(await questions.isVisible()).toBe(false);
      for (const [typed, fault] of [
        ['many', '“many” is not a number'],
        ['99', 'Questions must be a whole number from 1 to 30'],
      ]) {
        if (!(await questions.isVisible())) await type(more, 'Enter');
        await questions.fill(typed);
        await says(questions, typed === '99' ? fault : 'For Contact Other Sphere');
        await more.press('Enter');
        await submit();
        await says(questions, fault);
        await eventually(async () => expect(await hasFocus(questions)).toBe(true));
      }
      await expectAccessible(page);

      await world.send('UpdateCharacter', { character: 'ra', scrolls: ['bane'], reason: 'Found' });
      await open('commands/UpdateCharacter/character/ra');
      await page.getByRole('button', { name: 'Remove Bane' }).waitFor();
    }, 60_000);

    it('ask for real dice in the order of the throw, and point out one that went unused', async () => {
      await newWorld();
      await open('commands/PerformCeremony/character/ra');
      await pick(page, 'Spell', 'Bless');
      await type(box('Enter real dice'), 'Space');
      const asked = page.getByRole('group', { name: 'Real dice' }).locator('label:visible');
      await shows(asked.first(), 'Ceremony throw');
      expect(await asked.count()).toBeLessThan(6);
      await box('Ceremony throw').fill('20, 3');
      await box('Damage').fill('1');
      await submit();
      await shows(page.getByRole('alert'), 'Not used: Ceremony throw (3); Damage (1).');
      await expectAccessible(page);

      await box('Ceremony throw').fill('19');
      await submit();
      await shows(card(page, 'Result'), /19/);
      expect(await page.getByRole('alert').count()).toBe(0);

      await world.send('CreateCharacter', { ...RA, name: 'Bo' });
      await pick(page, 'Assistants', 'Bo');
      await shows(asked.first(), 'Assistants’ throws');
    }, 60_000);

    it('have no default for a choice that destroys, and ask before a grave act', async () => {
      await newWorld('nest-of-candles');
      await world.send('CreateCharacter', { name: 'Ida', level: 6, feats: ['craft-magic-item'] });
      const sword = { character: 'ida', item: 'Sword' };
      await world.send('PrepareItem', { ...sword, spent: 5000 });
      await world.send('BeginBindingAct', { ...sword, theme: 'fire' });
      await open('commands/ResolveBindingAct/character/ida');
      const [met, fate] = [box('The challenge was met'), box('Fate on a failure')];
      await submit();
      await says(met, 'Choose one');
      await says(fate, 'Choose one');
      expect(await descriptionOf(page, fate)).not.toContain('default');
      await type(met, 'n');
      await type(fate, 'c');

      const dialog = page.getByRole('dialog', { name: 'Resolve the binding act?' });
      await submit();
      await shows(dialog, /Ida.*Cursed/);
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      await dialog.waitFor({ state: 'detached' });
      expect(sent).toEqual([]);
      await page.keyboard.press('Enter');
      await type(dialog.getByRole('button', { name: 'Yes, do it' }), 'Enter');
      await card(page, 'Result').waitFor();
      expect(sent).toEqual([{ character: 'ida', challengeMet: false, failure: 'cursed' }]);
    }, 60_000);

    it('say in the question what would be destroyed, by name or by default', async () => {
      await newWorld();
      await world.send('AcquireComponents', { character: 'ra', value: 300, name: 'Mummy wrappings' });
      await open('commands/LoseItem/character/ra');
      await box('Item').selectOption({ label: 'Mummy wrappings' });
      await box('Fate').selectOption('sold');
      await submit();
      await shows(page.getByRole('dialog'), /Character Ra Item Mummy wrappings Fate Sold/);

      await world.send('CreatePlace', { name: 'Barrow', area: 100 });
      await open('commands/RemoveCorpses/place/barrow');
      await box('Burned').selectOption('yes');
      await submit();
      await says(box('All'), 'Fill in “Corpses”, or tick this');
      await expectAccessible(page);
      await type(box('All'), 'Space', 'Enter');
      await shows(page.getByRole('dialog'), /Corpses All Burned Yes/);
      expect(sent).toEqual([]);
    }, 60_000);

    it('destroy all of a number only if that is ticked', async () => {
      await newWorld();
      await world.send('CreatePlace', { name: 'Barrow', area: 100 });
      await world.send('InterDead', { place: 'barrow', count: 10 });
      await open('commands/CremateDead/place/barrow');
      const [some, all] = [box('How many'), box('All of them, and every corpse as well')];
      const confirm = () => type(page.getByRole('button', { name: 'Yes, do it' }), 'Enter');
      await submit();
      await says(all, 'It is not decided for you');
      await all.check();
      await some.fill('3');
      expect(await all.isChecked()).toBe(false);
      await submit();
      await confirm();
      await card(page, 'Result').waitFor();
      await all.check();
      expect(await some.inputValue()).toBe('');
      await submit();
      await confirm();
      await eventually(async () =>
        expect(sent).toEqual([{ place: 'barrow', count: 3 }, { place: 'barrow' }]),
      );
    }, 60_000);

    it('take a number as the console prints it, and say why one is ambiguous', async () => {
      await newWorld();
      await open('commands/AcquireComponents/character/ra');
      const value = box('Value');
      await type(value, '2.500', 'Enter');
      await says(value, '“2.500” could mean 2.5 or 2,500');
      await expectAccessible(page);
      await type(value, 'Control+a', '2,500 gp', 'Enter');
      await card(page, 'Result').waitFor();
      expect(sent).toEqual([{ character: 'ra', value: 2500 }]);
    }, 60_000);

    it('offer what is on the sheet by name, and the words of a table', async () => {
      await newWorld();
      await world.send('ImposeCondition', { character: 'ra', kind: 'feebleminded', reason: 'A curse' });
      await open('commands/CureCondition/character/ra');
      await eventually(async () =>
        expect(await box('Condition').locator('option').allTextContents()).toEqual(['—', 'Feebleminded']),
      );
      await type(box('Reason'), 'a wish');
      await type(box('Condition'), 'f');
      await submit();
      await card(page, 'Result').waitFor();
      expect((await world.history.get('characters', 'ra')).conditions).toEqual([]);
      await box('Spell').fill('dispel magic');
      await submit();
      await eventually(async () => expect(sent.at(-1)).toMatchObject({ spell: 'dispel-magic' }));

      await open('commands/UpdateCharacter/character/ra');
      const offered = page.locator(`[id="${await box('Class').getAttribute('list')}"] option`);
      expect(await offered.first().getAttribute('value')).toBe('Eldritch caster');
      await box('Class').fill('Eldritch caster');
      await box('Reason').fill('Errata');
      await submit();
      await card(page, 'Result').waitFor();
      expect(sent.at(-1)).toEqual({ character: 'ra', class: 'eldritch-caster', reason: 'Errata' });
    }, 60_000);

    it('name an item in the journal as its form does', async () => {
      await newWorld();
      await world.send('AcquireComponents', { character: 'ra', value: 300, name: 'Mummy wrappings' });
      await open('commands/LoseItem/character/ra');
      await box('Item').selectOption({ label: 'Mummy wrappings' });
      const item = await box('Item').inputValue();
      const { commandId } = await world.send('LoseItem', { character: 'ra', item, fate: 'sold' });
      await open('corrections');
      await shows(card(page, 'Journal'), /Item One that is not on the sheet now/);
      await world.send('UndoCommand', { commandId, reason: 'Kept after all' });
      await shows(card(page, 'Journal'), /Item Mummy wrappings/);
    }, 60_000);

    it('put together what a spell does', async () => {
      await newWorld('battle-magic');
      await open('commands/DefineSpell');
      await box('Name').fill('Scorch');
      await box('Level').fill('1');
      await type(page.getByRole('button', { name: 'Add to Effects' }), 'Enter');
      await box('Effects 1').selectOption({ label: 'Harm' });
      await box('Amount').selectOption({ label: 'Written out' });
      await box('Amount: written out').fill('2d6+1');
      await expectAccessible(page);
      await submit();
      await card(page, 'Result').waitFor();
      expect(sent).toEqual([{ name: 'Scorch', level: 1, effects: [{ kind: 'harm', amount: '2d6+1' }] }]);
    }, 60_000);

    it('do not offer a player the Judge’s fields, at any depth', async () => {
      await newWorld('empress');
      await world.send('CreateCharacter', {
        name: 'Ada',
        tradition: 'sorcerer',
        level: 3,
        spells: ['ignite'],
      });
      const counts = () =>
        Promise.all(
          ['The restriction is met', 'Flammable', 'Enter real dice', 'Skill'].map((name) =>
            box(name).count(),
          ),
        );
      await open('commands/CastSpell');
      expect(await counts()).toEqual([1, 1, 1, 1]);
      const { token } = await world.tokens.issue({
        role: 'player',
        name: 'Ada’s player',
        characters: ['ada'],
      });
      await signIn(`/worlds/${world.id}/commands/CastSpell`, token, device);
      await box('Spell').waitFor();
      expect(await counts()).toEqual([0, 0, 0, 1]);
      await expectAccessible(page);
    }, 60_000);
  });

  describe('in every ruleset', () => {
    beforeAll(() => signIn('/'), 60_000);

    it('point out an unused die of a clocked act once it has ended, and no sooner', async () => {
      await newWorld('eldritch', { pacing: 'clocked' });
      await open('commands/PerformCeremony/character/ra');
      await pick(page, 'Spell', 'Bless');
      await box('Enter real dice').check();
      await box('Ceremony throw').fill('20');
      await box('Damage').fill('1');
      await submit();
      await shows(card(page, 'Result'), 'Under way');
      expect(await page.getByText('Not used').count()).toBe(0);
      await world.send('AdvanceTime', { by: { days: 1 } });
      await shows(page.getByText('Not used'), /Not used: Damage \(1\)\.$/);
    }, 60_000);

    it.each([
      ['eldritch', 'level', 'Edit sheet'],
      ['eldritch', 'teaching', 'Study a spell'],
      ['eldritch', 'sinkholes', 'Decree a place’s power'],
      ['eldritch', 'raise the dead', 'Cure a condition'],
      ['empress', 'teach', 'Study a spell'],
      ['nest-of-candles', 'level up', 'Train for a level'],
      ['battle-magic', 'dispel', 'Counterspell'],
      ['dynamic-sorcery', 'teach', 'Learn a spell'],
    ])('of %s, are found by “%s”', async (id, search, title) => {
      const { commands } = await stage.leyline.ruleset(id);
      const found = searched(commands, search).map((each) => each.title);
      expect(found.slice(0, 12)).toContain(title);
      expect(found.length).toBeLessThan(commands.length / 3);
    });

    it.each([...RULESETS.keys()])('of %s, give back the effects of every spell as they were', async (id) => {
      await newWorld(id);
      const effects = [{ kind: 'harm', amount: '1d6' }];
      if (id === 'dynamic-sorcery') await world.send('DefineSpell', { name: 'Scorch', level: 1, effects });
      const { commands } = await stage.leyline.ruleset(id);
      const field = fieldOf(
        withoutNull(commands.find(({ name }) => name === 'DefineSpell')!.schema),
        'effects',
      );
      const all = (await world.list('spells').all())
        .map((spell) => spell.effects)
        .filter((each) => Array.isArray(each) && each.length > 0);
      expect(all.length).toBeGreaterThan(0);
      for (const each of all) expect(valueOf(field, draftOf(field, each))).toEqual(each);
    });

    it.each([...RULESETS.values()])(
      'of $id, have no word of the API in a label, a hint or a complaint',
      async (ruleset) => {
        await newWorld(ruleset.id);
        const find = apiWordFinder(ruleset);
        const faults = new Set<string>();
        const { commands } = await stage.leyline.ruleset(ruleset.id);
        for (const { name, schema } of commands.filter((each) => !OWN_SCREENS.has(each.name))) {
          await open(`commands/${name}`);
          await page.evaluate(
            `for (const each of document.querySelectorAll('form .add, form .check:not(.boxes *) input')) each.click()`,
          );
          if (schema.required?.length) {
            await page.evaluate(`document.querySelector('main form').requestSubmit()`);
            await until(page, `!!document.querySelector('main [role=alert], dialog')`);
          }
          const texts = await page.evaluate<string[]>(
            `[...document.querySelectorAll('main :is(.lead, label, legend, option, summary, .hint, [role=alert])')].map((each) => each.textContent)`,
          );
          for (const text of texts)
            if (find(text).length > 0 || OF_PROGRAMS.test(text)) faults.add(`${name}: ${text}`);
        }
        expect([...faults]).toEqual([]);
      },
      180_000,
    );
  });
});
