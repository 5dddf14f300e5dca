import { expect, it } from '@jest/globals';
import { Solo } from '../game.fixture.js';
import { battleMagic } from './index.js';
import { Spell } from './spells/spell.js';

const MERLIN = {
  ...{ name: 'Merlin', level: 11, saveVsMagic: 10, hitPoints: null, missile: 'fireball', spells: [] },
  ...{ corruptionModifier: 0, scores: { str: 10, int: 10, wis: 10, dex: 10, con: 14, cha: 10 } },
};

type Stored = [type: string, data: Record<string, unknown>];

/** A world as release 0.1.0 stored it, with these events of Merlin's. */
function stored(...events: Stored[]): Solo {
  const sleep = {
    name: 'Sleep',
    level: 1,
    complexity: 1,
    turns: 4,
    energy: 'ambiguous',
    effect: 'They doze.',
  };
  return new Solo(battleMagic, 'merlin', {}).resume([
    { stream: 'spell/sleep', type: 'SpellDefined', data: sleep },
    { stream: 'character/merlin', type: 'CharacterCreated', data: MERLIN },
    ...events.map(([type, data]) => ({ stream: 'character/merlin', type, data })),
  ]);
}

function inEffect(number: number, spell: string, phase: string, until: number | null): Stored {
  const effect = { number, spell, element: null, phase, until, dismissible: true };
  return phase === 'delayed' ? ['SpellDelayed', { effect }] : ['SpellTookEffect', { number, spell, effect }];
}

const phases = ({ effects }: any) => effects.map(({ phase }: any) => phase).join();

it('opens conditions and lost spells that end on time', () => {
  const game = stored(
    ['ConditionBegan', { condition: 'resting', until: 60 }],
    ['SpellLost', { spell: 'haste', until: 100, cause: 'counterspell' }],
  );
  const refusal = () => game.refused('CastSpell', { spell: 'haste' });
  expect(refusal()).toBe('resting');
  expect(game.after(60)).toMatchObject({ conditions: [], lostSpells: [{ spell: 'haste', until: 100 }] });
  expect(refusal()).toBe('spell-lost');
  expect(game.after(40).lostSpells).toEqual([]);
});

it('opens spells in effect that behave as they did', () => {
  const game = stored(
    inEffect(2, 'darkness', 'gathering', 600),
    inEffect(3, 'conjuration-of-an-elemental', 'active', null),
    inEffect(4, 'cloudkill', 'active', null),
  );
  expect(phases(game.after({ turns: 2 }))).toBe('dark,active,active');
  game.act('ReportAttack');
  expect(phases(game.sheet())).toBe('lingering,hostile,drifting');
});

it.each(['active', 'delayed'])('opens a shell that is %s, and then lets nothing out', (phase) => {
  const game = stored(inEffect(2, 'anti-magic-shell', phase, phase === 'active' ? 3610 : 10));
  game.advance(3609);
  expect(game.refused('CastSpell', { spell: 'haste' })).toBe('shelled');
  expect(game.after(1).effects).toEqual([]);
});

it('leaves to the Judge what a spell’s words say', () => {
  expect(stored().view(Spell, 'sleep')).toMatchObject({ turns: 4, effects: [], leftToJudge: 'They doze.' });
});
