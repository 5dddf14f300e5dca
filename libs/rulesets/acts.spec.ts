import { describe, expect, it } from '@jest/globals';
import { Refusal, type Ruleset } from '@leyline/kernel';
import { player } from '@leyline/kernel/testing';
import { castOf, opened, playersCommands, scriptsOf, asPlayer, type Script } from './players.fixture.js';
import { PLAYS } from './plays.fixture.js';

const RESEARCH = [
  ...['ResearchSpell', 'ResearchItem', 'ScribeScroll', 'BrewPotion', 'CreateMagicItem', 'PerformRitual'],
  ...['DesignConstruct', 'CreateConstruct', 'CreateCrossbreed', 'CreateUndead', 'BecomeUndead'],
];
const RESIDING = ['Reside', 'ResideInSinkhole', 'ResideInPinnacle'];
const RITES = ['BlessPlace', 'BanePlace', 'DispelPlace'];
const STORING = ['CreateTrinket', 'RechargeTrinket'];
const WORKINGS = [
  'PerformCeremony',
  'CastSpell',
  'SingSpell',
  'UseTrinket',
  'UseMagicItem',
  ...RITES,
  ...STORING,
];
const CASTINGS = ['CastSpell', 'HangSpell', 'ChargePotion', 'MemorizeSpell', 'PerformRitual'];
const STUDIES = ['StudySpell', 'InventSpell'];

/** Acts, and the commands that may record the same events in doing something else. A new command is in none. */
const UNLIKE: Record<string, [acts: string[], commands: string[]][]> = {
  eldritch: [
    [RESEARCH, RESEARCH],
    [['InvestInFacility'], ['ResearchSpell']],
    [['ResideInSinkhole', 'ResideInPinnacle'], RESIDING],
    [[...RITES, ...STORING, 'AnswerDream'], WORKINGS],
    // Banes of different manners have only their corruption in common.
    [['BanePlace'], [...RESEARCH, 'CreateTalisman', 'PerformBloodSacrifice', 'StudySpell', 'AnswerDream']],
    [['EndEffect'], [...WORKINGS, 'AnswerDream', 'Rest']],
    [
      ['GiveItem', 'LoseItem', 'SalvageTrinket'],
      ['GiveItem', 'LoseItem', 'SalvageTrinket', 'PurifyStigma', 'UseTrinket', 'RechargeTrinket'],
    ],
  ],
  empress: [
    [['ChooseSpell'], STUDIES],
    [STUDIES, [...STUDIES, 'CastSpell', 'ReleaseSpell', 'CastCantrip', 'WorkHex']],
    [
      ['EndEffect', 'InvokeLuckyCharm'],
      ['CastSpell', 'ReleaseSpell', 'EndEffect', 'InvokeLuckyCharm'],
    ],
    [['WorkHex'], ['CastCantrip']],
  ],
  'nest-of-candles': [
    [
      ['PrepareSelf', 'PrepareItem'],
      ['PrepareSelf', 'PrepareItem'],
    ],
    [['DiscardItem'], ['GiveItem']],
    [
      ['EndEffect'],
      [
        'CastSpell',
        'TaskSpirit',
        'DrinkPotion',
        'UseSpellLikeAbility',
        'AssumeAspect',
        'Rest',
        'ChangeAlignment',
      ],
    ],
    [['BeginImbuing'], ['BeginBindingAct']],
  ],
  'battle-magic': [
    [['DismissSpell'], ['Counterspell']],
    [['SteerCloudkill'], ['CastSpell', 'DismissSpell', 'EndEffect']],
  ],
  'dynamic-sorcery': [
    [['MakeFetish'], ['PreparePotion']],
    [['UseFetish'], ['UsePotion']],
    [['DiscardVessel'], ['GiveVessel', 'UseFetish', 'UsePotion']],
    [['EndEffect'], ['CastSpell', 'CastMemorizedSpell', 'PerformRitual', 'UseFetish', 'UsePotion']],
    [['PreparePotion'], [...CASTINGS, 'Sacrifice', 'LearnSpell']],
    [['HangSpell', 'ChargePotion', 'MemorizeSpell', 'PerformRitual'], CASTINGS],
  ],
};

interface Deed {
  readonly name: string;
  /** The types of event that it recorded. */
  readonly types: ReadonlySet<string>;
  readonly script: Script;
  readonly index: number;
}

/** Each player's command that was accepted in random play, and recorded something. */
function deedsIn(ruleset: Ruleset): Deed[] {
  const commands = playersCommands(ruleset);
  return scriptsOf(ruleset, 12, ['instant']).flatMap((script) => {
    const game = opened(ruleset, script);
    return script.steps.flatMap(({ name, body }, index) => {
      const answer = game.attempt(name, body);
      if (answer instanceof Refusal || answer.events.length === 0 || !commands.includes(name)) return [];
      return { name, types: new Set(answer.events.map(({ type }) => type)), script, index };
    });
  });
}

/** What a player is told who sends the same, at the same point, in a world that forbids `act`. */
function answerWithout(act: string, ruleset: Ruleset, { script, index }: Deed): unknown {
  const options = { ...script.choices.options, judgeOnly: [act] };
  const game = opened(ruleset, { ...script, choices: { ...script.choices, options } });
  for (const { name, body } of script.steps.slice(0, index)) game.attempt(name, body);
  const { name, body } = asPlayer(script.steps[index]);
  return game.attempt(name, body, player(...castOf(game)));
}

describe.each(PLAYS.map(({ ruleset }) => [ruleset.id, ruleset] as const))('in %s', (id, ruleset) => {
  it('a command that records the events by which another is known is forbidden with it', () => {
    const deeds = deedsIn(ruleset);
    const isUnlike = (act: string, name: string) =>
      name === act || UNLIKE[id]?.some(([acts, commands]) => acts.includes(act) && commands.includes(name));
    const undeclared = playersCommands(ruleset).flatMap((act) => {
      const own = deeds.filter(({ name }) => name === act);
      const marks = [...(own[0]?.types ?? [])].filter((type) => own.every(({ types }) => types.has(type)));
      const alike = deeds.filter(
        ({ name, types }) =>
          !isUnlike(act, name) && marks.length > 0 && marks.every((type) => types.has(type)),
      );
      return [...new Set(alike.map(({ name }) => name))]
        .filter((command) =>
          alike
            .filter(({ name }) => name === command)
            .slice(0, 3)
            .some((deed) => !(answerWithout(act, ruleset, deed) instanceof Refusal)),
        )
        .map((command) => `${command} does ${act}`);
    });
    expect(undeclared).toEqual([]);
  }, 120_000);
});
