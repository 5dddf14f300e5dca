import { wordKey } from '@leyline/kernel/public';
import { grants } from '@leyline/mechanics';
import { costsOf, LOWEST_BATTLE_CASTER, type Spell, type Upkeep } from './spell.js';

const UNTIL_ENDED = null;
const WIZARDS_ONLY = 11;

type Entry = Pick<Spell, 'turns' | 'effect' | 'leftToJudge'> &
  Partial<Pick<Spell, 'effects' | 'figures' | 'casterLevel'>>;

function battleSpell(name: string, level: number, entry: Entry): Spell {
  const terms = { name, level, battle: true, energy: 'ambiguous' as const, save: false };
  const defaults = { casterLevel: LOWEST_BATTLE_CASTER, effects: [], figures: {} };
  return { id: wordKey(name), ...terms, ...costsOf(terms), ...defaults, ...entry };
}

const sustain = (upkeep: Upkeep = {}) => ({ kind: 'sustain' as const, ...upkeep });

export const BATTLE_SPELLS: readonly Spell[] = [
  battleSpell('Eldritch Missiles', 3, {
    turns: 0,
    effect: 'A fireball strikes as a large catapult, or a bolt as a heavy field gun.',
    figures: { range: 24 },
    effects: [{ kind: 'hurl' }],
    leftToJudge: 'Where it lands, who is struck, and which of them are too mighty to be destroyed.',
  }),
  battleSpell('Phantasmal Forces', 2, {
    turns: 4,
    effect: 'A unit or creature seems to be there.',
    effects: [sustain()],
    leftToJudge: 'What appears, and who is deceived.',
  }),
  battleSpell('Darkness', 1, {
    turns: UNTIL_ENDED,
    effect: 'The whole field darkens, until the caster is attacked.',
    effects: [sustain({ behaves: 'gradual', counterable: true, endsWhen: ['attacked', 'killed'] })],
    leftToJudge: 'In full dark, only troops that see without light can fight.',
  }),
  battleSpell('Wizard Light', 1, {
    turns: UNTIL_ENDED,
    effect: 'Darkness gives way around the caster.',
    figures: { radius: 24 },
    effects: [sustain()],
    leftToJudge: 'Who stands in the light.',
  }),
  battleSpell('Detection', 2, {
    turns: 0,
    effect: 'Finds hidden foes or magic. Of a stronger caster it shows only that magic is in use.',
    effects: [{ kind: 'detect' }],
    leftToJudge: 'Where the hidden foes are.',
  }),
  battleSpell('Concealment', 3, {
    turns: UNTIL_ENDED,
    effect: 'Hides a unit or creature from all who cannot sense the hidden.',
    effects: [sustain(), { kind: 'lay', condition: 'concealed' }],
    leftToJudge: 'Which creatures can sense the hidden.',
  }),
  battleSpell('Conjuration of an Elemental', 5, {
    turns: UNTIL_ENDED,
    effect: 'An elemental serves until its conjurer is attacked.',
    effects: [sustain({ behaves: 'conjured', counterable: true })],
    leftToJudge: 'How the elemental moves and fights, and when it is slain.',
  }),
  battleSpell('Moving Terrain', 6, {
    turns: 0,
    casterLevel: WIZARDS_ONLY,
    effect: 'Hills, woods and the like change place.',
    leftToJudge: 'What moves, and where to.',
  }),
  battleSpell('Protection from Chaos', 3, {
    turns: UNTIL_ENDED,
    effect: 'Nothing Chaotic can enter the circle.',
    figures: { diameter: 12 },
    effects: [sustain()],
    leftToJudge: 'Who is Chaotic, and so kept out.',
  }),
  battleSpell('Levitate', 2, {
    turns: 6,
    effect: 'The caster rises or hovers, and cannot move sideways unaided.',
    figures: { risePerTurn: 6 },
    effects: [sustain({ personal: true })],
    leftToJudge: 'How high the caster is.',
  }),
  battleSpell('Slowness', 3, {
    turns: 2,
    effect: 'Figures move at half speed.',
    figures: { mostFigures: 20, speedPercent: 50 },
    effects: [sustain(), { kind: 'lay', condition: 'slowed' }],
    leftToJudge: 'The moves of the slowed.',
  }),
  battleSpell('Haste', 3, {
    turns: 3,
    effect: 'Figures move half as fast again.',
    figures: { mostFigures: 20, speedPercent: 150 },
    effects: [sustain(), { kind: 'lay', condition: 'hasted' }],
    leftToJudge: 'The moves of the hasted.',
  }),
  battleSpell('Polymorph', 4, {
    turns: UNTIL_ENDED,
    effect: 'The caster takes any shape, from their own size up to a giant’s.',
    effects: [sustain({ personal: true, counterable: true })],
    leftToJudge: 'The shape.',
  }),
  battleSpell('Confusion', 4, {
    turns: 1,
    effect: 'Enemies do the opposite of what they were ordered.',
    figures: { mostFigures: 20 },
    effects: [sustain(), { kind: 'lay', condition: 'confused' }],
    leftToJudge: 'Reversing the moves of the confused, once all have moved.',
  }),
  battleSpell('Hallucinatory Terrain', 4, {
    turns: UNTIL_ENDED,
    effect: 'Terrain seems to come or go, until something living touches it.',
    effects: [sustain()],
    leftToJudge: 'What is seen, and when it is touched.',
  }),
  battleSpell('Cloudkill', 5, {
    turns: UNTIL_ENDED,
    effect: 'A deadly cloud rolls away from the caster, or drifts if left alone.',
    figures: { depth: 3, width: 6, height: 3, movePerTurn: 6 },
    effects: [sustain({ behaves: 'steered' }), { kind: 'slay', by: ['poison'], except: ['undead'] }],
    leftToJudge: 'Where the cloud goes, and whom it touches.',
  }),
  battleSpell('Anti-Magic Shell', 6, {
    turns: 6,
    casterLevel: WIZARDS_ONLY,
    effect: 'No magic passes in or out.',
    figures: { radius: 5 },
    effects: [sustain({ personal: true, hooks: [grants('shelled')] })],
    leftToJudge: 'Who else is inside it.',
  }),
];
