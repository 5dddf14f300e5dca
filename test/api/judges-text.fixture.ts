import { CHARACTER, ERASE_CHARACTER, idIn, kindIn, Refusal, schemaOf, type Ruleset } from '@leyline/kernel';
import { JUDGE, player, Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { CRAFTS_PLAY } from '../../libs/rulesets/eldritch/crafts/play.fixture.js';
import { PLACES_PLAY } from '../../libs/rulesets/eldritch/places/play.fixture.js';
import { RESEARCH_PLAY } from '../../libs/rulesets/eldritch/research/play.fixture.js';
import { PLAYS } from '../../libs/rulesets/plays.fixture.js';
import { games, type Step } from '../../libs/rulesets/random-play.fixture.js';

/** Text that players are meant to read, since it names or describes something in their game. Any other is the Judge's. */
const FOR_PLAYERS = new Set(
  `adept ailment challenge condition coordinates cron deity description destination effect era flaw focus inHand item labels leftToJudge
  material month name needs object place proficiency purpose quality situation skill spirit summary theme unit vessel victim weekdays`.split(
    /\s+/,
  ),
);

/** It never enters an event. The canary of the seed covers it. */
const SEED = 'nextSeed';

/** The kernel gives every ruleset this command, so their random play need not send it. */
const AMENDMENT: Step = { name: 'AmendRules', body: { options: { judgeOnly: [] } } };

function textFields(schema: any, path: readonly string[] = []): string[] {
  if (schema.maxLength >= 200 && !schema['x-refers-to']) {
    return FOR_PLAYERS.has(path.at(-1)!) || path[0] === SEED ? [] : [path.join('.')];
  }
  const alternatives = [schema.items, schema.additionalProperties, ...(schema.anyOf ?? [])].filter(Boolean);
  return [
    ...alternatives.flatMap((each) => textFields(each, path)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => textFields(field, [...path, name])),
  ];
}

export const CANARY = /canary \S+ \w+/g;

export const canaryFor = (command: string, field: string) => `canary ${command} ${field}`;

/** One for each field in which a command takes the Judge's text. */
export function canariesOf({ commands }: Ruleset): string[] {
  // An erasure's reason is never stored. Its own canary covers it.
  const recorded = [...commands.values()].filter(({ name }) => name !== ERASE_CHARACTER);
  return recorded.flatMap(({ name, body }) =>
    textFields(schemaOf(body)).map((field) => canaryFor(name, field)),
  );
}

function withCanaries({ name, body }: Step, { commands }: Ruleset): Step {
  const fields = textFields(schemaOf(commands.get(name)!.body));
  return {
    name,
    body: { ...body, ...Object.fromEntries(fields.map((each) => [each, canaryFor(name, each)])) },
  };
}

/** Commands that a world made with these choices accepts. */
export interface Script {
  readonly choices: object;
  readonly steps: readonly (Step & { readonly byPlayer: boolean })[];
}

/** Random games, each cut off once it has recorded a canary that the earlier ones did not. */
export function scriptsFor(ruleset: Ruleset, canaries: readonly string[]): Script[] {
  const unrecorded = new Set(canaries);
  const plays = [...PLAYS, CRAFTS_PLAY, PLACES_PLAY, RESEARCH_PLAY].filter(
    (play) => play.ruleset === ruleset,
  );
  const scripts: Script[] = [];
  for (let seed = 0; seed < 200 && unrecorded.size > 0; seed++) {
    const play = plays[Math.floor(seed / 2) % plays.length];
    const choices = { seed: `game ${seed}`, pacing: seed % 2 ? 'instant' : 'clocked' };
    const game = new Tabletop(ruleset, choices);
    const steps: Script['steps'][number][] = [];
    let needed = 0;
    for (const move of [AMENDMENT, ...fc.sample(games(play, 120), { seed, numRuns: 1 })[0]]) {
      const { name, body } = withCanaries(move, ruleset);
      const cast = game
        .aggregates()
        .flatMap(({ stream }) => (kindIn(stream) === CHARACTER ? idIn(stream) : []));
      const from = game.log.length;
      const sender = [player(...cast), JUDGE].find(
        (who) => !(game.attempt(name, body, who) instanceof Refusal),
      );
      if (!sender) continue;
      steps.push({ name, body, byPlayer: sender !== JUDGE });
      for (const canary of JSON.stringify(game.log.slice(from)).match(CANARY) ?? []) {
        if (unrecorded.delete(canary)) needed = steps.length;
      }
    }
    if (needed > 0) scripts.push({ choices, steps: steps.slice(0, needed) });
  }
  return scripts;
}
