import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import {
  card,
  descriptionOf,
  expectAccessible,
  goTo,
  PHONE,
  pick,
  press,
  settled,
  shows,
  stageForAll,
} from './browser.fixture.js';

const MARKUP = '<img src=x onerror=alert(1)><b>Bo</b>';

let isSpoilt = false;

/** Each goes on from where the last one left the table, so after a failure the rest fail without waiting. */
function scene(name: string, play: () => Promise<void>): void {
  const playOn = async () => {
    if (isSpoilt) throw new Error('An earlier scene failed.');
    isSpoilt = true;
    await play();
    isSpoilt = false;
  };
  it(name, playOn, 180_000);
}

describeWith(['chromium'], 'an evening at the console', () => {
  const stage = stageForAll();
  const world = () => stage.leyline.world('the-barrow-years');
  const maren = async () => world().history.get('characters', 'maren');
  const row = (page: Page, name: string) => page.getByRole('row').filter({ hasText: name }).first();
  let judge: Page;
  let player: Page;

  scene('begins with the link printed at the start, which works once', async () => {
    const link = await eventually(() => /http\S+#\/sign-in\/\S+/.exec(stage.app.output())![0]);
    expect(stage.app.output()).not.toContain(OPERATOR_KEY);
    judge = await stage.visitor();
    await judge.goto(link);
    await shows(judge.getByRole('main'), 'There is no world yet');
    expect(judge.url()).toBe(`${stage.app.url}/#/`);
    await expectAccessible(judge);

    const late = await stage.visitor();
    await late.goto(link);
    await shows(late.getByRole('alert'), 'This link has been used');
    await late.getByLabel('Operator key or token').fill('a wrong key');
    await press(late, 'Sign in');
    await shows(late.getByRole('alert'), 'That is not the operator key');
    await expectAccessible(late);
    await late.close();
  });

  scene('loads the demo campaign in one click, and shows the world', async () => {
    await judge.getByRole('button', { name: 'Load the demo campaign' }).click();
    await shows(card(judge, 'Places'), /The Barrow of Kings .*chaos Maren Vosk,? ?Pell/);
    await shows(card(judge, 'Chronicle'), 'The clock advanced by 19 hours');
    await shows(row(judge, 'Maren Vosk'), `${(await maren()).corruption} /`);
    await shows(judge.getByRole('main'), 'Year 4, month 1, day 2, 19:00');
    await expectAccessible(judge);
  });

  scene('shows a character’s next stage, and the cause of each step of the chart', async () => {
    await card(judge, 'Roster').getByRole('link', { name: 'Corvane the Grey' }).click();
    await shows(judge.getByRole('main'), '13 more to the next stage');
    await card(judge, 'Over time').getByRole('application').first().focus();
    await judge.keyboard.press('ArrowRight');
    await shows(
      card(judge, 'Over time').getByRole('status'),
      /: 10 Corvane the Grey gained 1 point .* The Drowned Choir/,
    );
    await expectAccessible(judge);
  });

  scene('invites a player, who sees on a phone their own character and no secret', async () => {
    await goTo(judge, 'Players');
    await judge.getByRole('textbox', { name: 'Name' }).fill('Maren’s player');
    await pick(judge, 'Characters', 'Maren Vosk');
    await press(judge, 'Make a link');
    const link = await judge.getByLabel('The link for').inputValue();
    await expectAccessible(judge);

    player = await stage.visitor({ ...PHONE, colorScheme: 'dark' });
    await player.goto(link);
    await shows(row(player, 'Maren Vosk'), `${(await maren()).corruption} /`);
    expect(player.url()).not.toContain('ley_');
    await shows(row(player, 'Corvane'), /^Corvane the Grey Level 10 ?$/);
    await expectAccessible(player);
    for (const screen of ['Places', 'History', 'Characters', 'Commands']) {
      await goTo(player, screen);
      await expectAccessible(player);
      expect(await player.content()).not.toMatch(/Drowned|dead king’s ring|Adjust corruption|Advance time/);
    }
    await shows(player.getByRole('main'), 'Perform a ceremony');
    expect(await player.getByRole('navigation').innerText()).not.toMatch(/Time|Players/);
    await goTo(player, 'Ceremony');
    expect(await player.getByRole('combobox', { name: 'Character' }).inputValue()).toBe('Maren Vosk');
    expect(await player.getByLabel('Enter real dice').count()).toBe(0);
    await goTo(player, 'World');
  });

  scene('shows the Judge the world as that player has it', async () => {
    await judge.getByRole('link', { name: 'View as Maren’s player' }).click();
    await shows(judge.getByRole('main'), /You see the world as Maren’s player does.*The Barrow of Kings/);
    await settled(judge);
    expect(await judge.content()).not.toContain('Drowned');
    await judge.getByRole('link', { name: 'Back to the Judge’s view' }).click();
    await shows(card(judge, 'At the table'), 'Maren Vosk');
  });

  scene('shows the odds and modifiers of a ceremony change, and a refusal beside its field', async () => {
    const ceremony = { character: 'maren', spell: 'speak-with-dead' };
    const success = async (more: object) => {
      const odds = await world().odds('PerformCeremony', { ...ceremony, ...more });
      return `Success ${Math.round(Number(odds.success) * 1000) / 10}%`;
    };
    await goTo(judge, 'Ceremony');
    await pick(judge, 'Character', 'Maren');
    await pick(judge, 'Spell', 'Cure Disease');
    const spell = judge.getByRole('combobox', { name: 'Spell' });
    await eventually(async () =>
      expect(await descriptionOf(judge, spell)).toContain('does not know Cure Disease'),
    );

    await pick(judge, 'Spell', 'Speak with Dead');
    await shows(card(judge, 'Odds'), await success({}));
    await shows(card(judge, 'Odds'), 'Wisdom +1');
    await judge.getByLabel('Pace').selectOption('hasty');
    expect(await success({ pace: 'hasty' })).not.toBe(await success({}));
    await shows(card(judge, 'Odds'), await success({ pace: 'hasty' }));
    await shows(card(judge, 'Odds'), /(Pace|Hasty) −\d/);
    await judge.getByLabel('Pace').selectOption('regular');
    await pick(judge, 'Assistants', 'Pell');
    await shows(card(judge, 'Odds'), await success({ assistants: ['pell'] }));
    await expectAccessible(judge);
  });

  scene('takes real dice, and the player sees the botch as it happens', async () => {
    await judge.getByLabel('Enter real dice').check();
    const die = judge.getByRole('textbox', { name: 'Ceremony throw', exact: true });
    await die.fill('21');
    await press(judge, 'Perform a ceremony');
    await eventually(async () => expect(await descriptionOf(judge, die)).toContain('from 1 to 20'));

    await die.fill('1');
    await judge.getByText('Real dice: more').click();
    await judge.getByRole('textbox', { name: 'Throw against a mishap', exact: true }).fill('20');
    await press(judge, 'Perform a ceremony');
    await shows(card(judge, 'Result'), /is botched.*Maren Vosk botched the ceremony of Speak with Dead/);
    expect(await die.inputValue()).toBe('');
    await shows(player.getByRole('log'), 'Maren Vosk botched the ceremony of Speak with Dead');
    await shows(row(player, 'Maren Vosk'), `${(await maren()).stigma} / 4`);
    expect(await player.getByRole('log').innerText()).not.toContain('Pell gained');
    await expectAccessible(judge);
  });

  scene('undoes the ceremony, for the player too', async () => {
    const { stigma } = await maren();
    await card(judge, 'Result').getByRole('button', { name: 'Undo' }).click();
    await judge.getByLabel('Reason').fill('The die was cocked');
    await expectAccessible(judge);
    await press(judge, 'Undo it');
    await shows(row(player, 'Maren Vosk'), `${Number(stigma) - 1} / 4`);
    expect((await maren()).stigma).toBe(Number(stigma) - 1);
  });

  scene('previews a year, runs it behind a progress bar, and gives the same digest', async () => {
    await goTo(judge, 'Time');
    await press(judge, '1 year');
    await press(judge, 'Preview');
    await shows(card(judge, 'What would happen'), /to Year 5.*Maren Vosk Corruption gained \d+/);
    const preview = await card(judge, 'What would happen').getByRole('list').innerText();
    expect((await world().describe()).date.year).toBe(4);

    let release!: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    await judge.route('**/commands/AdvanceTime', (route) => held.then(() => route.continue()), { times: 1 });
    await press(judge, 'Advance');
    await judge.getByRole('progressbar').waitFor();
    release();
    await shows(card(judge, 'What happened'), 'Corruption gained');
    expect(await card(judge, 'What happened').getByRole('list').innerText()).toBe(preview);
    await shows(player.getByRole('banner'), 'Year 5');
    await expectAccessible(judge);
  });

  scene('shows a name that holds HTML as text', async () => {
    await goTo(judge, 'Characters');
    await judge.getByRole('link', { name: 'New character' }).click();
    await judge.getByRole('textbox', { name: 'Name', exact: true }).fill(MARKUP);
    await judge.getByRole('combobox', { name: 'Kind' }).selectOption('none');
    await judge.getByRole('combobox', { name: 'Alignment' }).selectOption('lawful');
    await press(judge, 'New character');
    const level = judge.getByRole('textbox', { name: 'Level', exact: true });
    await eventually(async () => expect(await descriptionOf(judge, level)).toContain('Level is required'));
    await expectAccessible(judge);
    await judge.keyboard.type('2');
    await judge.keyboard.press('Enter');
    await card(judge, 'Result').getByRole('link', { name: MARKUP }).click();
    await shows(judge.getByRole('heading', { level: 1 }), MARKUP);
    await shows(player.getByRole('table'), MARKUP);
    await shows(player.getByRole('log'), MARKUP);
    for (const page of [judge, player]) expect(await page.locator('main img, main b').count()).toBe(0);
  });

  scene('says that the server is gone, and catches up when it is back', async () => {
    await stage.app.crash();
    await shows(player.getByRole('alert'), 'The connection is lost');
    await stage.app.restart();
    await world().send('RevealPlace', { place: 'drowned-choir' });
    await shows(card(player, 'Places'), 'The Drowned Choir');
    expect(await player.getByRole('alert').count()).toBe(0);
  });

  scene('revokes the player’s link, which shuts their open page', async () => {
    await goTo(judge, 'Players');
    await press(judge, 'Revoke Maren’s player');
    await press(judge, 'Revoke it');
    await shows(player.getByRole('main'), /Sign in.*unknown or revoked/);
    await shows(card(judge, 'At the table'), 'No one has been invited');
  });

  scene('slides back through history, verifies and exports it, and forks it', async () => {
    await goTo(judge, 'History');
    await press(judge, 'Verify');
    await shows(judge.getByRole('main'), 'The history is sound');
    const [download] = await Promise.all([judge.waitForEvent('download'), press(judge, 'Export')]);
    const lines = readFileSync(await download.path(), 'utf8')
      .trimEnd()
      .split('\n');
    const { position } = await world().describe();
    expect(JSON.parse(lines[position])).toMatchObject({ position, last: true });

    await judge.getByRole('slider').fill('25');
    await shows(row(judge, 'Corvane'), '9 / 13');
    await shows(judge.getByRole('main'), /Year 1, month 1, day 1 Position 25/);
    await expectAccessible(judge);
    await press(judge, 'Fork from here');
    await press(judge, 'Fork');
    await shows(judge.getByRole('banner'), 'The Barrow Years (fork) Year 1, month 1, day 1');
  });

  scene('signs out for good', async () => {
    await press(judge, 'Sign out');
    await judge.reload();
    await shows(judge.getByRole('heading'), 'Sign in');
  });
});
