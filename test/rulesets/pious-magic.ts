import {
  AnyCharacter,
  DAY,
  defineCommand,
  defineEvent,
  defineSheetPart,
  extendRuleset,
  field,
  nullable,
  on,
  refuse,
  runCommand,
  Type,
  withFields,
} from '@leyline/kernel/public';
import { battleMagic } from '@leyline/rulesets/public';

const FavourChanged = defineEvent(
  'FavourChanged',
  'The character gained or lost the favour of the gods.',
  { by: Type.Integer() },
  {
    shownTo: { owner: ['by'] },
    tell: ({ by }, { subject }) => `${subject} ${by > 0 ? 'gained' : 'lost'} favour.`,
  },
);

const Piety = Type.Object({ favour: Type.Integer(), fadesAt: nullable(Type.Integer()) });

const piety = defineSheetPart('piety', Piety, {
  initial: { favour: 0, fadesAt: null },
  reducers: [
    on(FavourChanged, (state, { by }, time) => {
      const favour = Math.max(0, state.favour + by);
      return { ...state, favour, fadesAt: favour > 0 ? time + DAY : null };
    }),
  ],
  timers: [
    {
      kind: 'fading',
      due: ({ fadesAt }) => fadesAt,
      fire: ({ id }, world) => void world.record(AnyCharacter, id, FavourChanged({ by: -1 })),
    },
  ],
});

const pray = defineCommand({
  name: 'Pray',
  summary: 'Gains d4 favour, and heals a point of damage for each level.',
  role: 'player',
  body: withFields({ character: field.actor }),
  rolls: { favour: 4 },
  result: Type.Object({ favour: Type.Integer() }),
  decide({ character }, world) {
    if (piety.of(world.get(AnyCharacter, character)).favour > 0)
      return refuse('still-favoured', 'Wait until the favour has faded.');
    const { level } = world.view(AnyCharacter, character, Type.Object({ level: Type.Integer() }));
    runCommand(battleMagic, 'HealCharacter', { character, points: level }, world);
    const favour = world.roll(AnyCharacter, character, 'favour', 4);
    world.record(AnyCharacter, character, FavourChanged({ by: favour }));
    return { favour };
  },
});

export default extendRuleset(battleMagic, {
  id: 'pious-magic',
  name: 'Pious Magic',
  add: {
    commands: [pray],
    sheetParts: [piety],
    spells: [{ name: 'Smite', level: 1, effects: [{ kind: 'harm', amount: '2d6' }] }],
  },
  replace: { spells: { darkness: { casterLevel: 5 } }, defaults: { conRecoveryPerDay: 2 } },
  remove: { commands: ['Counterspell'] },
  before: {
    CastSpell: ({ character, spell }, world) =>
      spell === 'smite' && piety.of(world.get(AnyCharacter, String(character))).favour === 0
        ? refuse('out-of-favour', 'Smite needs favour. Pray first.').pointingTo('Pray')
        : undefined,
  },
  after: {
    SpellCast: ({ id }, world) => void world.record(AnyCharacter, id, FavourChanged({ by: -1 })),
  },
});
