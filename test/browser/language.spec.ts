import { describe, expect, it } from '@jest/globals';
import type { RulesetDescription, World } from '@leyline/client';
import { commandSchema, Refusal, type Ruleset } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import { RULESETS } from '@leyline/rulesets';
import type { Page } from 'playwright-core';
import { OWN_SCREENS } from '../../apps/console/commands/own-screens.js';
import { plain } from '../../apps/console/schema/words.js';
import { apiWordFinder } from '../../libs/rulesets/api-words.fixture.js';
import { scriptsOf, type Script } from '../../libs/rulesets/players.fixture.js';
import type { Step } from '../../libs/rulesets/random-play.fixture.js';
import { describeWith } from '../services/needs.fixture.js';
import { stageForAll, until } from './browser.fixture.js';

const GAMES_A_PLAY = 6;
const SHEETS_OF_A_KIND = 3;

interface Game {
  readonly choices: Script['choices'];
  /** One that is refused has the refusal’s code. */
  readonly steps: readonly (Step & { readonly refusal?: string })[];
}

/** What a step brings to the screen: the result of its command, or a refusal. */
const sightOf = ({ name, refusal }: Game['steps'][number]) => refusal ?? name;

/** As few random games as have between them every command that any has accepted, each cut after its last new one. */
function gamesOf(ruleset: Ruleset): Game[] {
  const all = scriptsOf(ruleset, GAMES_A_PLAY, ['instant']).map(({ choices, opening, steps }) => {
    const game = new Tabletop(ruleset, choices);
    const tried = [...opening, ...steps].map((step) => {
      const answer = game.attempt(step.name, step.body);
      return answer instanceof Refusal ? { ...step, refusal: answer.code } : step;
    });
    return { choices, steps: tried };
  });
  const isAccepted = ({ refusal }: Game['steps'][number]) => refusal === undefined;
  const chosen: Game[] = [];
  for (;;) {
    const seen = new Set(chosen.flatMap(({ steps }) => steps.map(sightOf)));
    const newIn = ({ steps }: Game) =>
      [...new Set(steps.filter(isAccepted).map(sightOf))].filter((name) => !seen.has(name));
    const [best] = all.toSorted((one, other) => newIn(other).length - newIn(one).length);
    const last = newIn(best).at(-1);
    if (last === undefined) return chosen;
    chosen.push({ ...best, steps: best.steps.slice(0, best.steps.map(sightOf).indexOf(last) + 1) });
  }
}

/** The accepted steps of a clocked game, up to the first act that takes time. */
function clockedGameOf(ruleset: Ruleset): Game {
  for (const { choices, opening, steps } of scriptsOf(ruleset, GAMES_A_PLAY, ['clocked'])) {
    const game = new Tabletop(ruleset, choices);
    const accepted: Step[] = [];
    for (const step of [...opening, ...steps]) {
      const answer = game.attempt(step.name, step.body);
      if (answer instanceof Refusal) continue;
      accepted.push(step);
      if (answer.result.outcome === 'pending') return { choices, steps: accepted };
    }
  }
  throw new Error(`No act of ${ruleset.id} took time.`);
}

/** What can be read on a screen, folded or not, with its options, each figure after its title, its tooltips and the names that a screen reader says. */
const TEXTS = `(() => {
  const main = document.querySelector('main');
  for (const fold of main.querySelectorAll('details')) fold.open = true;
  // A table parts them by commas of the style sheet, which are no part of the text.
  for (const chip of main.querySelectorAll('.chips > li')) chip.style.display = 'block';
  const said = ['title', 'aria-label', 'placeholder'].flatMap((name) =>
    [...main.querySelectorAll('[' + name + ']')].map((each) => each.getAttribute(name)));
  const options = [...main.querySelectorAll('option')].map((each) => each.label);
  const facts = [...main.querySelectorAll('dt')].map((each) =>
    each.textContent + ' ' + each.nextElementSibling?.innerText.split('\\n')[0]);
  return [...main.innerText.split('\\n'), ...said, ...options, ...facts];
})()`;

/** It works inside the page, since to poll from outside for hundreds of screens costs more than to draw them. */
const WALKER = `(() => {
  const has = (selector) => document.querySelector(selector);
  const until = (holds) => new Promise((resolve, reject) => {
    const look = () => holds() && resolve(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
    setTimeout(() => reject(new Error(location.hash + ' never came to ' + holds)), 30000);
    look();
  });
  const show = (hash) => {
    has('h1')?.setAttribute('data-left', '');
    location.hash = hash;
    return until(() => has('h1:not([data-left])') && !has('.loading'));
  };
  const { fetch } = window;
  let swap;
  window.fetch = (url, init) => (swap && String(url).includes('/commands/') ? swap(url, init) : fetch(url, init));
  window.walker = {
    async open(hash) {
      if (location.hash === hash) await show(hash.replace(/[^/]+$/, 'nowhere'));
      await show(hash);
    },
    async send(body) {
      const answered = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(location.hash + ' was never sent')), 30000);
        swap = async (url, init) => {
          swap = undefined;
          const response = await fetch(url, { ...init, body });
          resolve(response.clone());
          return response;
        };
      });
      for (const choice of document.querySelectorAll('main select:invalid')) {
        choice.selectedIndex = 1;
        choice.dispatchEvent(new Event('change', { bubbles: true }));
        await until(() => !choice.matches(':invalid'));
      }
      for (const all of document.querySelectorAll('main [type=checkbox]:invalid')) {
        all.click();
        await until(() => !all.matches(':invalid'));
      }
      has('main form').requestSubmit();
      await new Promise((resolve) => setTimeout(resolve));
      has('dialog .primary')?.click();
      const response = await answered;
      const { events = [] } = await response.json();
      const told = !response.ok ? 'form .issue, form [role=alert]' : events.length > 0 ? '.sentences li' : '.verdict';
      await until(() => has('main').querySelector(told));
      return response.ok;
    },
  };
})()`;

function descriptionsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) =>
    key === 'description' && typeof each === 'string' ? each : descriptionsIn(each),
  );
}

it.each([...RULESETS.values()])(
  'puts every hint of $id into words, whether or not play brings it to a screen',
  (ruleset) => {
    const find = apiWordFinder(ruleset);
    const hints = descriptionsIn([
      [...ruleset.commands.values()].map((command) => [
        commandSchema(command),
        command.result,
        command.odds?.schema,
      ]),
      [...ruleset.models.values()].map(({ collection }) => collection?.schema),
    ]);
    expect([...new Set(hints)].map(plain).filter((hint) => find(hint).length > 0)).toEqual([]);
  },
);

describeWith(['chromium'], 'the console’s language', () => {
  const stage = stageForAll();
  let page: Page;

  async function open(world: World, screen: string): Promise<void> {
    if (!page) {
      page = await stage.signedIn('/', undefined, { viewport: { width: 1360, height: 300 } });
      await page.evaluate(WALKER);
    }
    await page.evaluate(`walker.open(${JSON.stringify(`#/worlds/${world.id}/${screen}`)})`);
  }

  /** Each word of the API that is on the screen, with the text that it is in. */
  async function faultsOnScreen(find: ReturnType<typeof apiWordFinder>) {
    const texts = await page.evaluate<string[]>(TEXTS);
    return texts.flatMap((text) => find(text).map((word) => ({ word, text })));
  }

  /** The form is left empty, and the step's body takes the place of its own on the way to the server. */
  async function sendByForm(world: World, { name, body, refusal }: Game['steps'][number]): Promise<void> {
    await open(world, `commands/${name}`);
    const isAccepted = await page.evaluate(`walker.send(${JSON.stringify(JSON.stringify(body))})`);
    expect([name, isAccepted]).toEqual([name, refusal === undefined]);
  }

  const create = (ruleset: Ruleset, name: string | number, { choices }: Pick<Game, 'choices'>) =>
    stage.leyline.createWorld({ id: `${ruleset.id}-${name}`, ruleset: ruleset.id, ...(choices as object) });

  it('would find a word of the API in a sentence, a refusal or an option', async () => {
    const [ruleset] = RULESETS.values();
    const find = apiWordFinder(ruleset);
    const world = await stage.leyline.createWorld({ id: 'planted', ruleset: ruleset.id });
    const found = async () => (await faultsOnScreen(find)).map(({ text }) => text).join('\n');
    const body = { id: 'ann', name: 'maxHitPoints', kind: 'none', level: 1, alignment: 'lawful' };
    await sendByForm(world, { name: 'CreateCharacter', body });
    expect(await found()).toMatch(/^maxHitPoints .*\.$/m);
    await sendByForm(world, {
      name: 'PurifyStigma',
      body: { character: 'ann' },
      refusal: 'not-a-ceremonialist',
    });
    expect(await found()).toMatch(/^maxHitPoints is .*\.$/m);
    await open(world, 'commands/CreateCharacter');
    await page.evaluate(`document.querySelector('main option:last-child').label = 'animate-dead'`);
    expect(await found()).toContain('animate-dead');
  });

  describe.each([...RULESETS.values()])('in $id', (ruleset) => {
    const find = apiWordFinder(ruleset);
    const faults = new Map<string, string>();

    async function read(where: string): Promise<void> {
      for (const { word, text } of await faultsOnScreen(find))
        faults.set(word, `${where}: ${word} in “${text}”`);
    }

    async function readSheets(world: World, { collections }: RulesetDescription): Promise<void> {
      for (const { path } of collections) {
        const { items } = await world.list(path, { limit: SHEETS_OF_A_KIND }).page();
        for (const screen of [path, ...items.map(({ id }) => `${path}/${id}`)]) {
          await open(world, screen);
          await read(screen);
        }
      }
      for (const screen of ['history', 'corrections']) {
        await open(world, screen);
        await read(screen);
      }
    }

    async function followTimedAct(): Promise<void> {
      const game = clockedGameOf(ruleset);
      const world = await create(ruleset, 'clocked', game);
      const act = game.steps.at(-1)!;
      for (const { name, body } of game.steps.slice(0, -1)) await world.send(name, body);
      await sendByForm(world, act);
      await read(`${act.name} under way`);
      await world.send('AdvanceTime', { by: { years: 2 } });
      await until(page, `document.querySelector('.verdict').textContent !== 'Under way'`);
      await read(`${act.name} at its end`);
    }

    it('has no word of the API in a form, a result, a refusal, a sheet, the chronicle or the journal', async () => {
      const description = await stage.leyline.ruleset(ruleset.id);
      const shown = new Set<string>();
      const worlds: World[] = [];
      for (const [index, game] of gamesOf(ruleset).entries()) {
        const world = await create(ruleset, index, game);
        worlds.push(world);
        for (const step of game.steps) {
          if (!shown.has(sightOf(step)) && !OWN_SCREENS.has(step.name)) {
            await sendByForm(world, step);
            await read(`the answer to ${step.name}`);
          } else if (step.refusal === undefined) await world.send(step.name, step.body);
          shown.add(sightOf(step));
        }
      }
      await readSheets(worlds[0], description);
      // A result is read with its form.
      const unsent = description.commands.filter(({ name }) => !shown.has(name) && !OWN_SCREENS.has(name));
      for (const { name } of unsent) {
        await open(worlds[0], `commands/${name}`);
        await read(`the form of ${name}`);
      }
      await followTimedAct();
      expect(unsent.length).toBeLessThan(description.commands.length / 2);
      expect([...faults.values()]).toEqual([]);
    }, 600_000);
  });
});
