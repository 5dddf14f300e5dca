import { describe, expect, it } from '@jest/globals';
import { secretsIn, type Ruleset } from '@leyline/kernel';
import { RULESETS } from './index.js';

/** All that a reader of a stream is not given of its events, but for reasons. A field that was forgotten shows up here. */
const SECRETS: Record<string, string[]> = {
  eldritch: [
    'ConditionChanged.condition.carriedBy',
    'ConditionChanged.condition.carries',
    'ConditionChanged.condition.note',
    'ConditionChanged.condition.sustainedBy',
    'ConditionChanged.condition.sustains',
    'ConditionGained.condition.carriedBy',
    'ConditionGained.condition.carries',
    'ConditionGained.condition.note',
    'ConditionGained.condition.sustainedBy',
    'ConditionGained.condition.sustains',
    'CorpseRose.character',
    'CorpsesFated',
    'CorpsesLeft.corpses.character',
    'CorpsesLeft.corpses.resides',
    'CorpsesLeft.corpses.risesAt',
    'CorpsesLeft.corpses.rolledFor',
    'DeadCremated.by',
    'ElementalsManifested.leavesAt',
    'IncursionAverted',
    'IncursionForeseen',
    'ItemGained.item.truth',
    'ItemGained.kept',
    'ItemInspected.item.truth',
    'ItemInspected.modifiers',
    'LairRitualHalted.caster',
    'LairRitualHalted.left',
    'LairRitualResumed.caster',
    'LairRitualResumed.left',
    'MadnessStruck.condition.carriedBy',
    'MadnessStruck.condition.carries',
    'MadnessStruck.condition.note',
    'MadnessStruck.condition.sustainedBy',
    'MadnessStruck.condition.sustains',
    'PlaceAbated.within',
    'PlaceLabelled',
    'UndeadDrivenOff.character',
  ],
  'nest-of-candles': [
    'BindingFailed.curse.nature',
    'EffectBegan.effect.potency',
    'ItemGained.item.curses.nature',
    'SaveThrown.dc',
  ],
};

/** They would tell of a correction that reached only what is hidden. */
const KERNELS_SECRETS = [
  'PastCorrected.eventCount',
  'PastCorrected.since',
  'StateRestored.secretFrom',
  'TextErased.positions',
  'TextErased.streams',
];

function eventsThatOthersRead({ models }: Ruleset) {
  return [...models.values()].flatMap(({ audience, events }) => (audience.readers === 'judge' ? [] : events));
}

describe.each([...RULESETS.values()])('the events of $id', (ruleset) => {
  const events = eventsThatOthersRead(ruleset);

  it('show no reason', () => {
    expect(events.filter(({ shownTo }) => shownTo.owner?.includes('reason')).map(({ type }) => type)).toEqual(
      [],
    );
  });

  it('keep back nothing else but their secrets', () => {
    const kept = events.flatMap(({ type, schema, shownTo }) =>
      shownTo.owner ? secretsIn(schema, type) : type,
    );
    expect([...new Set(kept)].filter((path) => !/\.(reason|dice)$/.test(path)).sort()).toEqual(
      [...KERNELS_SECRETS, ...(SECRETS[ruleset.id] ?? [])].sort(),
    );
  });
});
