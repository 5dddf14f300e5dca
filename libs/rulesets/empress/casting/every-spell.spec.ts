import { describe, expect, it } from '@jest/globals';
import { BOOK_SPELLS } from '../spells/list/index.js';
import { Spell } from '../spells/spell.js';
import { Game, SOLDIER, SORCERER } from '../tabletop.fixture.js';

/**
 * What each spell leaves on the sheets, from the text, at level 5 and power 7, when its dice show 1 and its target
 * fails any save. A number is seconds.
 */
const DONE = {
  'analyze-magic': 'vex bears it for 70',
  'ancient-wisdom': 'vex bears it for 12600',
  'alter-appearance': 'vex bears it for 4200',
  'coven-magic': 'vex bears it',
  'dispel-fatigue': 'bran hitPoints +2; bran toughness +3',
  'evil-eye': 'bran hitPoints -1; vex bears it for 70',
  'hidden-pocket': 'vex bears it',
  'light-telekinesis': 'vex bears it for 420',
  'lucky-charm': 'bran bears it',
  'send-short-message': 'vex bears it for 70',
  sleep: 'bran is asleep',
  'ward-evil': 'vex bears it for 50',
  'alter-weather': 'vex bears it for 3600',
  'charm-animals': 'vex bears it for 2100',
  'create-mist': 'vex bears it for 900',
  'deflect-arrows': 'bran bears it for 140',
  'great-yawp': 'bran is daunted for 10',
  'heal-wound': 'bran hitPoints +5',
  ignite: 'bran hitPoints -5',
  'implant-suggestion': 'bran bears it',
  invisibility: 'bran is invisible',
  'protection-from-fire': 'bran bears it for 70',
  springheel: 'bran bears it for 70',
  strength: 'bran bears it for 210; bran toughness +6',
  counterspell: 'bran is countered for 10',
  'cure-disease': 'bran ailments -1',
  'dominate-mind': 'bran is dominated for 25200',
  'entangle-area': 'vex bears it for 140',
  enlarge: 'bran bears it for 300; bran toughness +8; bran dexterity -8',
  flight: 'bran bears it for 420',
  'illusionary-house': 'vex bears it for 2100',
  'read-minds': 'vex bears it for 420',
  seance: 'vex bears it for 80',
  'shape-stone': 'bran bears it for 210',
  'strong-telekinesis': 'vex bears it for 70',
  'talk-to-animals': 'vex bears it for 300',
  'control-weather': 'vex bears it for 12600',
  'banish-demon': 'bran is banished',
  'binding-oath': 'bran bears it',
  'dispel-curse': 'bran hexes -1',
  'edit-memories': 'bran is frozen for 420',
  'enslave-beast': 'bran is enslaved',
  'miraculous-healing': 'bran ailments -1',
  'phantasmal-castle': 'vex bears it for 25200',
  polymorph: 'bran bears it',
  prophesy: '',
  'stop-time': 'bran bears it for 70; vex bears it for 70',
  'teleportation-gate': 'vex bears it for 300',
  'dimensional-gate': 'vex bears it for 25200',
  earthquake: 'vex bears it for 420',
  'imprison-beyond': 'bran is imprisoned',
  'raise-zombie-army': 'bran is risen for 1814400; vex bears it for 1814400',
  'summon-meteor': 'bran hitPoints -12',
  'time-travel': '',
};

const FIT_FOR: Record<string, object> = { 'heal-wound': { wounds: 10 }, 'raise-zombie-army': { dead: true } };
const ROLLS = { effect: Array(18).fill(1), resist: [1], banish: [20], cure: [20] };

function scene(spell: string, caster: object = {}): Game {
  const game = new Game().with(
    { ...SORCERER, toughness: 99, cantrips: 0, spells: [spell], startingMarks: 'none', ...caster },
    { ...SOLDIER, wounds: 2, fatigue: 3 },
  );
  for (const kind of ['disease', 'injury']) game.act('InflictAilment', 'bran', { ailment: kind, kind });
  game.act('CastCantrip', 'vex', { target: 'bran', luck: 1, dc: 1, situation: 'At dice', curse: true });
  return game.update('bran', FIT_FOR[spell] ?? {});
}

function figuresOf({
  present: { hitPoints, toughness, dexterity },
  ailments,
  hexes,
}: any): Record<string, number> {
  return { hitPoints, toughness, dexterity, ailments: ailments.length, hexes: hexes.length };
}

function done(game: Game, command: string, spell: string): string {
  const before = figuresOf(game.sheet('bran'));
  const targets = game.view(Spell, spell)?.aim === 'none' ? [] : ['bran'];
  const { fates } = game.act(command, 'vex', { spell, targets, rolls: ROLLS });
  expect(fates).toEqual(targets.map((character) => ({ character, fate: 'affected' })));

  const borne = (id: string): string[] =>
    game
      .sheet(id)
      .effects.map(
        ({ condition, until }: any) =>
          `${id} ${condition ? `is ${condition}` : 'bears it'}${until ? ` for ${until}` : ''}`,
      );
  const changes = Object.entries(figuresOf(game.sheet('bran')))
    .filter(([name, figure]) => figure !== before[name])
    .map(([name, figure]) => `bran ${name} ${figure > before[name] ? '+' : ''}${figure - before[name]}`);
  return [...borne('bran'), ...changes, ...borne('vex')].join('; ');
}

it('the table of what spells do has every spell', () => {
  expect(Object.keys(DONE)).toEqual([...BOOK_SPELLS.keys()]);
});

describe.each(Object.entries(DONE))('%s', (spell, expected) => {
  it('does what the text says, by a sorcerer, a mystic or a focus', () => {
    const stocked = scene(spell);
    stocked.act('CraftFocus', 'vex', { focus: 'Staff', surface: 20, days: 5 });
    stocked.cast('vex', spell, { focus: 'Staff' });
    expect([
      done(scene(spell), 'CastSpell', spell),
      done(scene(spell, { tradition: 'mystic', modifiers: { spirit: 2 } }), 'CastSpell', spell),
      done(stocked, 'ReleaseSpell', spell),
    ]).toEqual([expected, expected, expected]);
  });

  it('does the same under another name, defined from its view', () => {
    const game = scene(spell);
    const { id, listed, ...terms }: any = game.view(Spell, spell);
    expect(BOOK_SPELLS.get(spell)?.leftToJudge ?? terms.effects[0]).toBeDefined();
    game.send('DefineSpell', { ...terms, name: 'Copy' });
    game.act('LearnSpell', 'vex', { spell: 'copy' });
    expect(game.view(Spell, 'copy')).toEqual({ ...terms, id: 'copy', name: 'Copy', listed: false });
    expect(done(game, 'CastSpell', 'copy')).toBe(expected);
  });
});
