import { describe, expect, it } from '@jest/globals';
import type { RulesetDescription, World } from '@leyline/client';
import { commandSchema, Refusal, type Ruleset } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import { RULESETS } from '@leyline/rulesets';
import type { Page } from 'playwright-core';
import { plain } from '../../apps/console/schema/words.js';
import { apiWordFinder } from '../../libs/rulesets/api-words.fixture.js';
import { scriptsOf, type Script } from '../../libs/rulesets/players.fixture.js';
import type { Step } from '../../libs/rulesets/random-play.fixture.js';
import { describeWith } from '../services/needs.fixture.js';
import { card, settled, stageForAll, until } from './browser.fixture.js';

const GAMES_A_PLAY = 6;
const SHEETS_OF_A_KIND = 3;

interface Game {
  readonly choices: Script['choices'];
  /** Only those that are accepted. */
  readonly steps: readonly Step[];
}

/** As few random games as have between them every command that any has accepted, each cut after its last new one. */
function gamesOf(ruleset: Ruleset): Game[] {
  const all = scriptsOf(ruleset, GAMES_A_PLAY, ['instant']).map(({ choices, opening, steps }) => {
    const game = new Tabletop(ruleset, choices);
    const isAccepted = ({ name, body }: Step) => !(game.attempt(name, body) instanceof Refusal);
    return { choices, steps: [...opening, ...steps].filter(isAccepted) };
  });
  const chosen: Game[] = [];
  for (;;) {
    const seen = new Set(chosen.flatMap(({ steps }) => steps.map(({ name }) => name)));
    const newIn = ({ steps }: Game) =>
      [...new Set(steps.map(({ name }) => name))].filter((name) => !seen.has(name));
    const [best] = all.toSorted((one, other) => newIn(other).length - newIn(one).length);
    const last = newIn(best).at(-1);
    if (last === undefined) return chosen;
    chosen.push({
      ...best,
      steps: best.steps.slice(0, best.steps.findIndex(({ name }) => name === last) + 1),
    });
  }
}

/** What can be read on a screen, folded or not, with its tooltips and the names that a screen reader says. */
const TEXTS = `(() => {
  const main = document.querySelector('main');
  for (const fold of main.querySelectorAll('details')) fold.open = true;
  const said = ['title', 'aria-label', 'placeholder'].flatMap((name) =>
    [...main.querySelectorAll('[' + name + ']')].map((each) => each.getAttribute(name)));
  return [...main.innerText.split('\\n'), ...said];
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

  describe.each([...RULESETS.values()])('in $id', (ruleset) => {
    const find = apiWordFinder(ruleset);
    const faults = new Map<string, string>();

    async function open(world: World, screen: string): Promise<void> {
      await page.evaluate(`document.querySelector('h1')?.setAttribute('data-left', '');
        location.hash = ${JSON.stringify(`/worlds/${world.id}/${screen}`)}`);
      await until(
        page,
        `!!document.querySelector('h1:not([data-left])') && !document.querySelector('.loading')`,
      );
    }

    async function read(where: string): Promise<void> {
      for (const text of await page.evaluate<string[]>(TEXTS))
        for (const word of find(text)) faults.set(word, `${where}: ${word} in “${text}”`);
    }

    /** The form is left empty, and the step's body takes the place of its own on the way to the server. */
    async function sendByForm(world: World, { name, body }: Step): Promise<void> {
      await page.route(`**/commands/${name}`, (route) => route.continue({ postData: JSON.stringify(body) }), {
        times: 1,
      });
      await open(world, `commands/${name}`);
      for (const choice of await page.locator('main select:invalid').elementHandles())
        await choice.selectOption({ index: 1 });
      await page.evaluate(`document.querySelector('main form').requestSubmit()`);
      await page.evaluate(`document.querySelector('dialog .primary')?.click()`);
      await card(page, 'Result').waitFor();
      await settled(page);
      await read(`the result of ${name}`);
    }

    async function readSheets(world: World, { collections }: RulesetDescription): Promise<void> {
      for (const { path } of collections) {
        const { items } = await world.list(path, { limit: SHEETS_OF_A_KIND }).page();
        for (const screen of [path, ...items.map(({ id }) => `${path}/${id}`)]) {
          await open(world, screen);
          await read(screen);
        }
      }
      await open(world, 'history');
      await read('the chronicle');
    }

    it('has no word of the API in a form, a result, a sheet or the chronicle', async () => {
      page ??= await stage.signedIn('/');
      const description = await stage.leyline.ruleset(ruleset.id);
      const shown = new Set<string>();
      for (const [index, { choices, steps }] of gamesOf(ruleset).entries()) {
        const world = await stage.leyline.createWorld({
          id: `${ruleset.id}-${index}`,
          ruleset: ruleset.id,
          ...(choices as object),
        });
        for (const step of steps) {
          await (shown.has(step.name) ? world.send(step.name, step.body) : sendByForm(world, step));
          shown.add(step.name);
        }
        if (index > 0) continue;
        await readSheets(world, description);
        // A result is read with its form.
        for (const { name } of description.commands.filter((each) => !shown.has(each.name))) {
          await open(world, `commands/${name}`);
          await read(`the form of ${name}`);
        }
      }
      expect(shown.size).toBeGreaterThan(description.commands.length / 2);
      expect([...faults.values()]).toEqual([]);
    }, 600_000);
  });
});
