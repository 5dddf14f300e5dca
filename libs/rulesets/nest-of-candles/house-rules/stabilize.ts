import {
  chance,
  chanceOf,
  defineCommand,
  defineEvent,
  Field,
  field,
  Modifier,
  modifiersOf,
  on,
  oneOf,
  refuse,
  totalOf,
  Warnings,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { D20 } from '../book.js';
import { modifierOf } from '../characters/abilities.js';
import { Character } from '../characters/character.js';
import { conditionOf, DEAD_AT, Health, healthOf, hitPointsOf, setDamage } from '../characters/health.js';

const DC = 19;

const Save = Type.Object({
  outcome: oneOf(['success', 'failure']),
  dc: Type.Integer(),
  roll: Type.Integer(),
  modifiers: Type.Array(Modifier),
  total: Type.Integer(),
});

const StabilizingSaveRolled = defineEvent(
  'StabilizingSaveRolled',
  'A dying character made the round’s Fortitude save.',
  Save.properties,
  {
    shownTo: { owner: ['outcome', 'dc', 'roll', 'modifiers', 'total'] },
    tell: ({ outcome, total, dc }, { subject }) =>
      `${subject} ${outcome === 'success' ? 'stabilized' : 'failed to stabilize'}, with a Fortitude save of ${total} against DC ${dc}.`,
  },
);

export const stabilizingReducers = [
  on(StabilizingSaveRolled, (character: Character, { outcome }) => ({
    ...character,
    stable: outcome === 'success',
  })),
];

function fortitudeSave(character: Character) {
  const modifiers = modifiersOf({
    fortitude: character.fortitude,
    constitution: modifierOf(character, 'con'),
  });
  const needed = DC - totalOf(modifiers);
  return { modifiers, needed, saves: (roll: number) => roll === D20 || (roll > 1 && roll >= needed) };
}

class Stabilize {
  @Field(field.actor) character!: string;
}

export const stabilize = defineCommand({
  name: 'Stabilize',
  summary: 'Rolls one round’s DC 19 Fortitude save for a dying character. A failure costs a hit point.',
  role: 'player',
  body: Stabilize,
  rolls: { save: D20 },
  result: Type.Object({ ...Save.properties, ...Health.properties }),

  odds: {
    schema: Type.Object({
      dc: Type.Integer(),
      modifiers: Type.Array(Modifier),
      needed: Type.Integer(),
      success: chance('Stable after this round'),
      failure: chance('Not stable after this round'),
      death: chance('Dead in the end, if no help comes'),
      warnings: Warnings,
    }),
    of({ character: id }, world) {
      const character = world.get(Character, id);
      const { modifiers, needed, saves } = fortitudeSave(character);
      const failure = chanceOf([D20], (roll) => !saves(roll));
      const rounds = hitPointsOf(character) - DEAD_AT;
      const warnings = rounds === 1 ? ['A failure now is death.'] : [];
      return {
        dc: DC,
        modifiers,
        needed,
        success: chanceOf([D20], saves),
        failure,
        death: failure ** rounds,
        warnings,
      };
    },
  },

  decide({ character: id }, world) {
    const character = world.get(Character, id);
    const condition = conditionOf(character);
    if (condition !== 'dying') {
      return refuse(
        'not-dying',
        `${character.name} is ${condition}. The save is for the dying, at -1 to -9 hit points.`,
      );
    }
    const { modifiers, saves } = fortitudeSave(character);
    const roll = world.roll(Character, id, 'save', D20);
    const outcome = saves(roll) ? 'success' : 'failure';
    const save: Static<typeof Save> = { outcome, dc: DC, roll, modifiers, total: roll + totalOf(modifiers) };
    world.record(Character, id, StabilizingSaveRolled(save));
    if (outcome === 'failure') setDamage(id, character.damage + 1, { cause: 'dying' }, world);
    return { ...save, ...healthOf(world.get(Character, id)) };
  },
});
