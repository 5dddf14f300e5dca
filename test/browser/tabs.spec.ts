import { afterEach, beforeAll, expect, it } from '@jest/globals';
import type { BrowserContext, Page } from 'playwright-core';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { eventually } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { card, press, shows, stageForAll, until } from './browser.fixture.js';

const WORLDS = ['north', 'south', 'east', 'west'];

describeWith(['chromium'], 'the tabs of one browser, on plain HTTP', () => {
  const stage = stageForAll();
  let browser: BrowserContext;

  const invitation = async (id: string) => {
    const { token } = await stage.leyline.world(id).tokens.issue({ role: 'spectator', name: 'Onlooker' });
    return { token, link: `/join/${token}` };
  };
  async function open(screen: string): Promise<Page> {
    const page = await browser.newPage();
    await page.goto(`${stage.plainUrl}/#${screen}`);
    return page;
  }
  async function signIn(screen: string, { stay = false } = {}): Promise<Page> {
    const page = await open(screen);
    await page.getByLabel('Operator key or token').fill(OPERATOR_KEY);
    await page.getByLabel('Stay signed in').setChecked(stay);
    await press(page, 'Sign in');
    await isSignedIn(page);
    return page;
  }
  const isSignedIn = (page: Page) => page.getByRole('button', { name: 'Sign out' }).waitFor();
  const isSignedOut = (page: Page) => page.getByLabel('Operator key or token').waitFor();
  const onDevice = (page: Page) => page.evaluate<string>('JSON.stringify(localStorage)');
  const begin = async () => (browser = (await stage.visitor()).context());

  beforeAll(async () => {
    for (const id of WORLDS) await stage.leyline.createWorld({ id, ruleset: 'battle-magic' });
  });
  afterEach(() => browser.close());

  it('leave no key on the device unless asked to', async () => {
    await begin();
    const printed = await eventually(() => /#(\/sign-in\/\S+)/.exec(stage.app.output())![1]);
    const operator = await open(printed);
    for (const page of [operator, await open((await invitation('north')).link), await signIn('/')]) {
      await isSignedIn(page);
      expect(await onDevice(page)).toBe('{}');
    }
    await operator.reload();
    await isSignedIn(operator);
  }, 120_000);

  it('offer to stay signed in after a link', async () => {
    await begin();
    const page = await open((await invitation('north')).link);
    await press(page, 'Stay signed in on this device');
    await isSignedIn(await open('/'));
  }, 120_000);

  it('run a world’s clock by themselves', async () => {
    await begin();
    const world = await stage.leyline.createWorld({ id: 'running', ruleset: 'battle-magic' });
    const { position } = await world.send('SetClock', { rate: 600 });
    const page = await open((await invitation('running')).link);
    const today = async () => /\d+:\d\d/.exec(await page.locator('body').innerText())![0];
    const first = await eventually(today, { timeoutMs: 20_000 });
    await eventually(async () => expect(await today()).not.toBe(first));
    expect((await world.describe()).position).toBe(position);
  }, 120_000);

  it('remove the key that release 0.1.0 left there', async () => {
    await begin();
    const page = await open('/');
    await page.evaluate(`localStorage.setItem('leyline.token', '${OPERATOR_KEY}')`);
    await page.reload();
    await isSignedOut(page);
    expect(await onDevice(page)).toBe('{}');
  }, 120_000);

  it('sign out together, whichever key each holds, even one that is away at the time', async () => {
    await begin();
    const { token, link } = await invitation('south');
    const [away, first] = [await signIn('/'), await signIn('/worlds/north', { stay: true })];
    const others = [await open('/'), await open(link)];
    for (const page of others) await isSignedIn(page);
    await away.goto('about:blank');

    await press(first, 'Sign out');
    await away.goto(stage.plainUrl);
    for (const page of [first, away, ...others]) {
      await isSignedOut(page);
      const stored = await page.evaluate<string>('JSON.stringify([localStorage, sessionStorage])');
      for (const secret of [OPERATOR_KEY, token]) expect(stored).not.toContain(secret);
    }
  }, 120_000);

  it('all answer and stay up to date, eight of them, each with its own world or token', async () => {
    await begin();
    const tabs = [await signIn(`/worlds/${WORLDS[0]}`, { stay: true })];
    expect(await tabs[0].evaluate('isSecureContext')).toBe(false);
    const links = await Promise.all(WORLDS.map(async (id) => (await invitation(id)).link));
    for (const screen of [...WORLDS.slice(1).map((id) => `/worlds/${id}`), ...links]) {
      tabs.push(await open(screen));
      await until(tabs.at(-1)!, `!!document.querySelector('.pulse.live')`);
    }

    const enter = async (name: string) => {
      for (const id of WORLDS)
        await stage.leyline.world(id).send('CreateCharacter', { name: `${name} of the ${id}`, level: 1 });
      for (const [index, tab] of tabs.entries())
        await shows(card(tab, 'Roster'), `${name} of the ${WORLDS[index % 4]}`);
    };
    await enter('Ada');
    // The feed goes with the last tab, and then to the next one that is turned to.
    await tabs.pop()!.close();
    await enter('Bo');
    const feed = tabs[0].waitForRequest(/history\/feed/);
    await tabs[0].evaluate(`dispatchEvent(new Event('focus'))`);
    await feed;
    await enter('Cy');
    for (const tab of tabs) expect(await tab.getByRole('log').getByText('of the').count()).toBe(3);
  }, 240_000);

  it('show a player an undo, with the feed and without', async () => {
    await begin();
    const world = await stage.leyline.createWorld({ id: 'undone', ruleset: 'eldritch' });
    const sheet = { kind: 'none', level: 1, alignment: 'lawful' } as const;
    for (const name of ['Ada', 'Bo']) await world.send('CreateCharacter', { ...sheet, name });
    const slips = [
      await world.send('UpdateCharacter', { character: 'ada', name: 'Adda', reason: 'A slip' }),
      await world.send('CreatePlace', { name: 'Barrow', area: 100 }),
    ];
    const { token } = await world.tokens.issue({ role: 'player', name: 'Bo’s player', characters: ['bo'] });
    const tabs = [await open(`/join/${token}`), await open(`/join/${token}`)];
    for (const tab of tabs) await shows(tab.getByRole('main'), /Adda Level 1.*Barrow/);
    for (const { commandId } of slips) await world.send('UndoCommand', { commandId, reason: 'A slip' });
    for (const tab of tabs) {
      await shows(card(tab, 'Roster'), 'Ada Level 1');
      await card(tab, 'Places').getByText('Barrow').waitFor({ state: 'detached' });
    }
  }, 120_000);
});
