import { wordKey } from '@leyline/kernel';
import type { Figures, Spell } from './spell.js';

export const MISSILES = 'eldritch-missiles';
export const DARKNESS = 'darkness';
export const DETECTION = 'detection';
export const CONJURATION = 'conjuration-of-an-elemental';
export const CLOUDKILL = 'cloudkill';
export const SHELL = 'anti-magic-shell';
/** These work on the caster alone, and so need not leave a shell. */
export const PERSONAL_SPELLS = ['levitate', 'polymorph', SHELL];

const UNTIL_ENDED = null;
const WIZARDS_ONLY = 11;

function battleSpell(
  name: string,
  complexity: number,
  turns: number | null,
  effect: string,
  figures: Figures = {},
  casterLevel = 3,
): Spell {
  return {
    id: wordKey(name),
    name,
    battle: true,
    level: complexity,
    complexity,
    casterLevel,
    conCost: Math.ceil(complexity / 2),
    turns,
    energy: 'ambiguous',
    effect,
    figures,
  };
}

export const BATTLE_SPELLS: readonly Spell[] = [
  battleSpell(
    'Eldritch Missiles',
    3,
    0,
    'A fireball strikes as a large catapult, or a bolt as a heavy field gun.',
    { range: 24 },
  ),
  battleSpell('Phantasmal Forces', 2, 4, 'A unit or creature seems to be there.'),
  battleSpell('Darkness', 1, UNTIL_ENDED, 'The whole field darkens, until the caster is attacked.'),
  battleSpell('Wizard Light', 1, UNTIL_ENDED, 'Darkness gives way around the caster.', { radius: 24 }),
  battleSpell(
    'Detection',
    2,
    0,
    'Finds hidden foes or magic. Of a stronger caster it shows only that magic is in use.',
  ),
  battleSpell(
    'Concealment',
    3,
    UNTIL_ENDED,
    'Hides a unit or creature from all who cannot sense the hidden.',
  ),
  battleSpell(
    'Conjuration of an Elemental',
    5,
    UNTIL_ENDED,
    'An elemental serves until its conjurer is attacked.',
  ),
  battleSpell('Moving Terrain', 6, 0, 'Hills, woods and the like change place.', {}, WIZARDS_ONLY),
  battleSpell('Protection from Chaos', 3, UNTIL_ENDED, 'Nothing Chaotic can enter the circle.', {
    diameter: 12,
  }),
  battleSpell('Levitate', 2, 6, 'The caster rises or hovers, and cannot move sideways unaided.', {
    risePerTurn: 6,
  }),
  battleSpell('Slowness', 3, 2, 'Figures move at half speed.', { mostFigures: 20, speedPercent: 50 }),
  battleSpell('Haste', 3, 3, 'Figures move half as fast again.', { mostFigures: 20, speedPercent: 150 }),
  battleSpell(
    'Polymorph',
    4,
    UNTIL_ENDED,
    'The caster takes any shape, from their own size up to a giant’s.',
  ),
  battleSpell('Confusion', 4, 1, 'Enemies do the opposite of what they were ordered.', { mostFigures: 20 }),
  battleSpell(
    'Hallucinatory Terrain',
    4,
    UNTIL_ENDED,
    'Terrain seems to come or go, until something living touches it.',
  ),
  battleSpell(
    'Cloudkill',
    5,
    UNTIL_ENDED,
    'A deadly cloud rolls away from the caster, or drifts if left alone.',
    { depth: 3, width: 6, height: 3, movePerTurn: 6 },
  ),
  battleSpell('Anti-Magic Shell', 6, 6, 'No magic passes in or out.', { radius: 5 }, WIZARDS_ONLY),
];
