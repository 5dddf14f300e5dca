import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { Leyline } from '@leyline/client';
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from 'playwright-core';
import { OPERATOR_KEY } from '../api/api.fixture.js';
import { eventually, startApp, type App } from '../services/index.js';
import { findChromium } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };

/** Chromium finds it on this machine, yet does not count it as localhost, and so withholds what needs HTTPS. */
const PLAIN_HOST = 'leyline.test';

export interface Stage {
  app: App;
  /** The app, as another device on the network has it. */
  plainUrl: string;
  leyline: Leyline;
  /** A browser of its own, with nothing stored. */
  visitor(options?: BrowserContextOptions): Promise<Page>;
  /** A browser that has signed in by key or token, at a screen such as `/worlds/auran`. */
  signedIn(screen: string, token?: string, options?: BrowserContextOptions): Promise<Page>;
}

/** The built standalone app and Chromium. Any test fails on a script error, a breach of the policy or an outside request. */
export function stageForAll(env: Record<string, string> = {}): Stage {
  let browser: Browser;
  const faults: string[] = [];
  const stage = {
    async visitor(options) {
      const context = await browser.newContext({
        viewport: { width: 1360, height: 860 },
        reducedMotion: 'reduce',
        ...options,
      });
      context.on('weberror', (error) => faults.push(String(error.error().stack)));
      context.on(
        'console',
        (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()),
      );
      context.on(
        'request',
        (request) =>
          [stage.app.url, stage.plainUrl].some((url) => request.url().includes(url)) ||
          faults.push(request.url()),
      );
      return context.newPage();
    },
    async signedIn(screen, token = OPERATOR_KEY, options) {
      const page = await stage.visitor(options);
      await page.goto(`${stage.app.url}/#${screen}`);
      await page.getByLabel('Operator key or token').fill(token);
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: 'Sign out' }).waitFor();
      return page;
    },
  } as Stage;

  beforeAll(async () => {
    stage.app = await startApp('standalone', { LEYLINE_OPERATOR_KEY: OPERATOR_KEY, ...env });
    stage.leyline = new Leyline({ url: stage.app.url, token: OPERATOR_KEY });
    stage.plainUrl = `http://${PLAIN_HOST}:${new URL(stage.app.url).port}`;
    const args = [`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, '--no-proxy-server'];
    browser = await chromium.launch({ executablePath: findChromium(), args });
  }, 180_000);
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await stage.app?.stop();
  });
  return stage;
}

/** Waits until the text of a part of the page holds, or matches, what is wanted. */
export function shows(part: Locator, wanted: string | RegExp): Promise<void> {
  return eventually(async () => expect((await part.innerText()).replace(/\s+/g, ' ')).toMatch(wanted), {
    timeoutMs: 20_000,
  });
}

export const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const press = (part: Page | Locator, name: string) =>
  part.getByRole('button', { name, exact: true }).click();

export async function goTo(page: Page, screen: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name: screen, exact: true }).click();
}

/** Chooses in a picker, by the keyboard. */
export async function pick(page: Page, label: string, name: string): Promise<void> {
  await page.getByRole('combobox', { name: label, exact: true }).fill(name);
  await page.getByRole('option', { name }).first().waitFor();
  await page.keyboard.press('Enter');
}

/** Reaches a control by the Tab key alone. */
export async function tabTo(target: Locator): Promise<void> {
  await target.waitFor();
  for (let presses = 0; !(await target.evaluate((each) => each.matches(':focus'))); presses++) {
    expect(presses).toBeLessThan(80);
    await target.page().keyboard.press('Tab');
  }
}

/** What a screen reader would say of a field after its label. */
export function descriptionOf(page: Page, field: Locator): Promise<string> {
  return field.getAttribute('aria-describedby').then((id) => page.locator(`[id="${id}"]`).innerText());
}

/** Playwright's own `waitForFunction` needs `eval`, which the policy forbids. */
export async function until(page: Page, condition: string): Promise<void> {
  await eventually(
    async () => expect([condition, await page.evaluate(condition)]).toEqual([condition, true]),
    { intervalMs: 10 },
  );
}

export function settled(page: Page): Promise<void> {
  return until(page, `!!document.querySelector('h1') && !document.querySelector('.loading')`);
}

const AXE = readFileSync(inRepository('node_modules/axe-core/axe.min.js'), 'utf8');

/** Every rule of axe, best practices included; and the page must not scroll sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  await settled(page);
  if (!(await page.evaluate(`'axe' in window`))) await page.evaluate(AXE);
  const violations =
    await page.evaluate(`axe.run({ resultTypes: ['violations'], preload: false }).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary].join(' '))))`);
  expect(violations).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
    page.viewportSize()!.width,
  );
}
