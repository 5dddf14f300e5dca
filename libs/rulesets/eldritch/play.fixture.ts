import fc from 'fast-check';
import { BALBUS, PEASANT, RA_RAMSES } from './sheets.fixture.js';

/** A command for the Judge to send. Some are refused, as in play. */
export interface Step {
  readonly name: string;
  readonly body: object;
}

const SHARED_SPELLS = [
  'choking grip',
  'burning sparks',
  'counterspell',
  'conjure imp',
  'animate dead',
  'mirage',
];
const OCCULTIST = { ...RA_RAMSES, implements: { chthonic: 6 }, repertoire: SHARED_SPELLS };

export const CAST = ['ra-ramses', 'ashanti', 'balbus', 'peasant'];
export const PLACES = ['barrow', 'grove', 'oubliette', 'summit'];

/** Creates the cast and the places. `oubliette` is hidden. */
export const OPENING: readonly Step[] = [
  ...[
    OCCULTIST,
    { ...OCCULTIST, name: 'Ashanti', level: 5, alignment: 'neutral', abilities: { wis: 7 }, corruption: 4 },
    { ...BALBUS, implements: { liturgical: 5 }, repertoire: SHARED_SPELLS, weaknessInLieu: true },
    { ...PEASANT, abilities: { wis: 5 } },
  ].map((body) => ({ name: 'CreateCharacter', body })),
  ...[
    { name: 'Barrow', area: 400 },
    { name: 'Grove', area: 150 },
    { name: 'Oubliette', area: 100, power: { source: 'chaos', rank: 'supreme' }, hidden: true },
    { name: 'Summit', area: 900, power: { source: 'law', rank: 'supreme' } },
  ].map((body) => ({ name: 'CreatePlace', body })),
];

const between = (min: number, max: number) => fc.integer({ min, max });
const sometimes = <T>(value: fc.Arbitrary<T>) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });

const character = fc.constantFrom(...CAST);
const caster = fc.constantFrom(...CAST.slice(0, 3));
const place = fc.constantFrom(...PLACES);
const reason = fc.constant('The story calls for it');
const altar = fc.constantFrom('lawful', 'chaotic');
const zone = sometimes(fc.constant('fringe'));
const yes = sometimes(fc.constant(true));
const lowDie = fc.tuple(between(1, 4));

function command(weight: number, name: string, fields: Record<string, fc.Arbitrary<unknown>>) {
  const arbitrary = fc.record(fields).map((body): Step => ({ name, body: JSON.parse(JSON.stringify(body)) }));
  return { weight, arbitrary };
}

/** Every AdvanceTime has `by` in seconds, so that a test can split it. */
export const step: fc.Arbitrary<Step> = fc.oneof(
  command(24, 'AdvanceTime', {
    by: fc.oneof(
      between(0, 40_000),
      between(1, 400).map((days) => days * 86_400),
      fc.constantFrom(600, 7 * 86_400, 360 * 86_400),
    ),
  }),
  command(24, 'PerformCeremony', {
    character: caster,
    spell: fc.constantFrom(...SHARED_SPELLS, 'bane'),
    pace: sometimes(fc.constantFrom('hasty', 'methodical')),
    assistants: sometimes(fc.uniqueArray(caster, { minLength: 1, maxLength: 2 })),
    codex: yes,
    corruptPurpose: yes,
    interrupted: sometimes(fc.boolean()),
    rolls: sometimes(fc.record({ ceremony: lowDie, mishap: lowDie })),
  }),
  command(6, 'PurifyStigma', { character: caster }),
  command(12, 'Reside', { character, place, zone }),
  command(2, 'ResideInSinkhole', { character, place }),
  command(2, 'ResideInPinnacle', { character, place }),
  command(3, 'LeavePlace', { character }),
  command(6, 'AdjustCorruption', { character, points: between(-20, 30), reason }),
  command(2, 'LearnSpell', {
    character: caster,
    spell: fc.constantFrom('bane', 'enslave', 'gate', 'atonement'),
  }),
  command(3, 'AcquireImplements', {
    character: caster,
    tradition: fc.constantFrom('chthonic', 'liturgical'),
    level: between(1, 6),
  }),
  command(4, 'UpdateCharacter', {
    character,
    reason,
    kind: sometimes(fc.constantFrom('ceremonialist', 'spellcaster', 'none')),
    level: sometimes(between(0, 14)),
    alignment: sometimes(fc.constantFrom('lawful', 'neutral', 'chaotic')),
    abilities: sometimes(fc.record({ wis: between(3, 18) })),
    corruption: sometimes(between(0, 40)),
    stigma: sometimes(between(0, 6)),
  }),
  command(5, 'ErectAltar', { place, alignment: altar, value: between(100, 1000) }),
  command(3, 'DestroyAltar', { place, alignment: altar }),
  command(4, 'InterDead', { place, count: between(1, 300) }),
  command(4, 'SettleCreatures', { place, hitDice: between(1, 120) }),
  command(2, 'OfferAssistance', { character: caster, lead: caster }),
  command(1, 'WithdrawAssistance', { character: caster, lead: caster }),
  command(2, 'PauseExposure', { character }),
  command(3, 'ResumeExposure', { character }),
  command(3, 'InterruptActivity', { character: caster }),
  command(1, 'DefineSpell', { name: fc.constant('Hex'), level: between(1, 9), shade: fc.constant('black') }),
  command(1, 'RevealPlace', { place }),
  command(1, 'RetireCharacter', { character, reason }),
);

/** A whole game in a new eldritch world of either pacing: the opening, then random steps. */
export function plays(mostSteps = 60): fc.Arbitrary<Step[]> {
  return fc.array(step, { maxLength: mostSteps, size: 'max' }).map((steps) => [...OPENING, ...steps]);
}
