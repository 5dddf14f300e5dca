import { describe, expect, it } from '@jest/globals';
import { idIn, isRecord, Refusal, type Ruleset } from '@leyline/kernel';
import { JUDGE, player, SPECTATOR } from '@leyline/kernel/testing';
import { Value } from '@sinclair/typebox/value';
import { apiWordFinder } from './api-words.fixture.js';
import { RULESETS } from './index.js';
import { asPlayer, castOf, opened, scriptsOf } from './players.fixture.js';

const GAMES_A_PLAY = 8;

/** The fields of results, odds and views that hold prose. */
const PROSE = ['warnings', 'leftToJudge', 'text', 'note'];

function proseIn(value: unknown, isProse = false): string[] {
  if (typeof value === 'string') return isProse ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => proseIn(item, isProse));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, field]) => proseIn(field, PROSE.includes(name)));
}

function textsOf(answer: unknown): string[] {
  if (!(answer instanceof Refusal)) return proseIn(answer);
  return answer.extras.errors?.map(({ message }) => message) ?? [answer.detail];
}

/** All that random games say to each role, and the acts that their refusals point to. */
function heardIn(ruleset: Ruleset) {
  const [texts, ids, told] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const acts: { role: string; command: string }[] = [];
  const hear = (said: readonly string[]) => said.forEach((text) => texts.add(text));
  for (const script of scriptsOf(ruleset, GAMES_A_PLAY, ['instant', 'clocked'])) {
    const game = opened(ruleset, script);
    const everyPlayer = player(...castOf(game));
    script.steps.forEach((step, index) => {
      const caller = index % 3 === 0 ? everyPlayer : JUDGE;
      const { name, body } = caller === JUDGE ? step : asPlayer(step);
      if (ruleset.commands.get(name)?.odds) hear(textsOf(game.askOdds(name, body, caller)));
      const answer = game.attempt(name, body, caller);
      hear(textsOf(answer instanceof Refusal ? answer : answer.result));
      if (answer instanceof Refusal)
        acts.push(...(answer.extras.acts ?? []).map(({ command }) => ({ role: caller.role, command })));
    });
    for (const caller of [JUDGE, player(castOf(game)[0]), SPECTATOR]) hear(game.story(caller));
    for (const { stream, type } of game.log) {
      ids.add(idIn(stream));
      told.add(type);
    }
  }
  return { texts: [...texts], ids: [...ids], told, acts };
}

const WORDS = {
  subject: 'Dagny',
  name: () => 'Baldur',
  doing: () => 'resting',
  title: () => '“Rest”',
  span: () => '2 days',
  date: () => 'the first of May',
};

/** Data for an event that play did not reach: the least that its schema allows. */
function exampleOf(schema: any): unknown {
  if (schema.enum) return schema.enum.at(-1);
  if (schema.anyOf) return exampleOf(schema.anyOf[0]);
  if (schema.type === 'string' && !('const' in schema)) return 'something';
  if (schema.type === 'array') return [exampleOf(schema.items)];
  if (schema.type !== 'object') return Value.Create(schema);
  return Object.fromEntries(
    (schema.required ?? []).map((name: string) => [name, exampleOf(schema.properties[name])]),
  );
}

describe.each([...RULESETS.values()])('the language of $id', (ruleset) => {
  const find = apiWordFinder(ruleset);
  const faultsIn = (texts: readonly string[], ids: readonly string[] = []) => {
    const faults = new Map(texts.flatMap((text) => find(text, ids).map((word) => [word, text] as const)));
    return [...faults].map(([word, text]) => `${word}: ${text}`);
  };
  const models = [...ruleset.models.values()];

  it('has no word of the API in a sentence, a refusal, a result or the odds, for any role', () => {
    const { texts, ids, told, acts } = heardIn(ruleset);
    const untold = models.flatMap(({ events }) => events).filter(({ type }) => !told.has(type));
    const examples = untold.map((event) => event.tell(exampleOf(event.schema) as any, WORDS));
    expect(faultsIn([...texts, ...examples], ids)).toEqual([]);

    expect(acts).not.toEqual([]);
    const forPlayers = acts.filter(({ role }) => role === 'player');
    expect(forPlayers.filter(({ command }) => ruleset.commands.get(command)?.role !== 'player')).toEqual([]);
  });

  it('has none in what the book’s spells leave to the Judge', () => {
    expect(faultsIn(models.flatMap(({ catalogue }) => proseIn([...catalogue.values()])))).toEqual([]);
  });

  it('says what one is doing in each act that takes time', () => {
    const timed = [...ruleset.commands.values()].filter((command) => 'begin' in command);
    expect(timed.filter(({ doing }) => !doing).map(({ name }) => name)).toEqual([]);
  });
});

describe('the finder of API words', () => {
  const find = apiWordFinder(RULESETS.get('eldritch')!);

  it.each([
    'Send PlanRitual first.',
    'Send Rest.',
    'The Judge revised the maxHitPoints of Dagny.',
    'abilities.wis must be a number.',
    'Dagny left null.',
    'Dagny saw [object Object].',
    'Dagny changed: spells ["a"].',
    'Dagny is busy until 86400.',
    'It took 3,600 seconds.',
    'Completes at 21,600',
    'Dagny learned animate-dead.',
    'Dagny left black-mire.',
  ])('finds one in “%s”', (text) => expect(find(text, ['black-mire'])).not.toEqual([]));

  it('finds none in plain words', () => {
    expect(find('Dagny spent 2,500 gp and 1.5 levels on a well-made wand, until 12:30 on day 4.')).toEqual(
      [],
    );
  });
});
