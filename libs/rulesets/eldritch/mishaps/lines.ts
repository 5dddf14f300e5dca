import type { MishapEffect, TABLED_DEGREES } from './effect.js';

type Details = Omit<MishapEffect, 'kind'>;
export type Line = Record<(typeof TABLED_DEGREES)[number], MishapEffect>;

/** One line of a table: what its degrees share, then the minor, major and catastrophic cells. */
function line(shared: MishapEffect, [minor, major, catastrophic]: [Details, Details, Details]): Line {
  return {
    minor: { ...shared, ...minor },
    major: { ...shared, ...major },
    catastrophic: { ...shared, ...catastrophic },
  };
}

const WISH = { spells: ['wish', 'miracle'] };
const TEN_ROUNDS = { dice: '10', unit: 'rounds' } as const;
const EIGHT_HOURS = { dice: '8', unit: 'hours' } as const;
const A_MONTH = { dice: '1', unit: 'months' } as const;
const orDie = (modifier: number) => ({ versus: 'death', modifier, orElse: 'death' }) as const;

export const ELEMENTAL = line({ kind: 'hostile-summons', creature: 'elemental', dice: '1' }, [
  { hitDice: 8, duration: TEN_ROUNDS },
  { hitDice: 12, duration: EIGHT_HOURS },
  { hitDice: 16, duration: A_MONTH },
]);

/** A song's elemental has no time to go home at. */
export const LINGERING_ELEMENTAL = line({ kind: 'hostile-summons', creature: 'elemental', dice: '1' }, [
  { hitDice: 8 },
  { hitDice: 12 },
  { hitDice: 16 },
]);

export const UNDEAD = line({ kind: 'hostile-summons' }, [
  { creature: 'shadow', dice: '1d4', duration: TEN_ROUNDS, sinkhole: 'minor', radius: 5 },
  { creature: 'wraith', dice: '1d6', duration: EIGHT_HOURS, sinkhole: 'major', radius: 10 },
  { creature: 'spectre', dice: '1d8', duration: A_MONTH, sinkhole: 'supreme', radius: 20 },
]);

export const STALKERS = line({ kind: 'hostile-summons', creature: 'invisible-stalker' }, [
  { dice: '1', duration: TEN_ROUNDS },
  { dice: '1d4', duration: EIGHT_HOURS },
  { dice: '2d4', duration: A_MONTH },
]);

export const SIGNATURE = line({ kind: 'spell-signature', cure: WISH }, [
  { dice: '1d10' },
  { dice: '1d10+5' },
  { dice: '1d10+10' },
]);

export const collapse = (kind: 'insanity' | 'incapacity') =>
  line({ kind }, [
    { duration: { dice: '1', unit: 'days', perSpellLevel: true } },
    { duration: { dice: '1', unit: 'weeks', perSpellLevel: true } },
    { cure: WISH },
  ]);

export const AGING = line({ kind: 'aging' }, [
  { dice: '1d10', save: orDie(4) },
  { dice: '2d10', save: orDie(2) },
  { dice: '2d20', save: orDie(0), withersLimb: true },
]);

export const MUTATION = line({ kind: 'mutation', cure: WISH }, [
  { dice: '1d10' },
  { dice: '2d10' },
  { dice: '1d10+10' },
]);

export const WOUND = line({ kind: 'mortal-wound', dice: '1d6' }, [
  { subtableRow: 'critically wounded', cure: { spells: ['restore-life-and-limb'] } },
  { subtableRow: 'grievously wounded', cure: { spells: ['regeneration', 'resurrection', ...WISH.spells] } },
  { subtableRow: 'mortally wounded', cure: WISH },
]);

export const FORGETTING = line({ kind: 'repertoire-loss', regainPerLevel: { gp: 1000, weeks: 1 } }, [
  { dice: '1' },
  { dice: '1d4+1' },
  { extent: 'all' },
]);

export const EXPLOSION = line(
  { kind: 'explosion', destroysImplements: true, save: { versus: 'blast', modifier: 0 } },
  [
    { dice: '2d6', radius: 5 },
    { dice: '4d6', radius: 10 },
    { dice: '8d6', radius: 20 },
  ],
);

export const lossOf = (ability: 'wis' | 'con' | 'cha') =>
  line({ kind: 'ability-loss', ability }, [{ dice: '1' }, { dice: '1d3' }, { dice: '1d4+1' }]);

export const WILD_MAGIC = line({ kind: 'wild-magic' }, [
  { save: { ...orDie(0), orElse: 'death-in-a-turn' } },
  { save: orDie(0) },
  { save: { ...orDie(0), orElse: 'disintegration' } },
]);

export const LEVEL_DRAIN = line({ kind: 'level-drain' }, [
  { dice: '1', save: { versus: 'death', modifier: 0 } },
  { dice: '1' },
  { dice: '2' },
]);

// The first two rows overlap at 5 in the source too.
export const TAMPERING = line({ kind: 'tampering-with-mortality', dice: '1d6' }, [
  { subtableRow: '11-15' },
  { subtableRow: '5-10' },
  { subtableRow: '1-5' },
]);

export const CORRUPTION = line({ kind: 'corruption' }, [
  { dice: '2d6', save: { ...orDie(4), onlyAtWeaknessCap: true } },
  { dice: '4d6', save: { ...orDie(2), onlyAtWeaknessCap: true } },
  { dice: '8d6', save: { ...orDie(0), onlyAtWeaknessCap: true } },
]);

export const absence = (kind: 'torpor' | 'lost-in-time') =>
  line({ kind, cure: WISH }, [
    { duration: { dice: '1d10', unit: 'months' } },
    { duration: { dice: '1d10', unit: 'years' } },
    { cumulativePercentPerCentury: 1 },
  ]);

export const CURSE = line({ kind: 'curse', halvesPrimeRequisite: true }, [
  { cure: { spells: ['remove-curse'], casterLevel: 9 } },
  { attackAndSaveModifier: -4, cure: { spells: ['remove-curse'], casterLevel: 12 } },
  { attackAndSaveModifier: -4, experiencePenaltyPercent: 20, cure: WISH },
]);

export const TOTEM = line({ kind: 'totem-change', needsCompanion: true, cure: WISH }, [
  { extent: 'one-trait', reactionModifier: -2 },
  { extent: 'body' },
  { extent: 'body-and-mind' },
]);

export const COMPANION = line({ kind: 'companion-attacks', needsCompanion: true }, [
  {},
  { immuneTo: 'own-charms' },
  { immuneTo: 'own-spells' },
]);

export const FEEBLEMIND = line({ kind: 'feeblemind' }, [
  { save: { versus: 'spells', modifier: 0 }, cure: { spells: ['dispel-magic'], casterLevel: 9 } },
  { save: { versus: 'spells', modifier: -4 }, cure: { spells: ['dispel-magic'], casterLevel: 12 } },
  { cure: WISH },
]);
