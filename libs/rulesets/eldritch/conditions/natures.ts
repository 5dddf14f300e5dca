import { bars, grants, hours, type Condition as ConditionEntry, type Hook } from '@leyline/mechanics';
import type { Later } from '../characters/later.js';
import type { ConditionKind } from '../words/conditions.js';
import { hooksFor } from '../words/penalties.js';
import { NEEDS, TO_MOVE, type Need } from '../words/vocabulary.js';

const EFFORT: Need[] = ['action', 'magic', 'speech', 'hands'];

/** The Judge can always have a character moved, however helpless. */
function laidLow(code: string): Hook[] {
  return [bars(EFFORT, code), bars(TO_MOVE, code, { unlessJudge: true }), grants('helpless')];
}

const standsStill = (code: string) => [...laidLow(code), bars(['rest'], code), grants('suspended')];

export const HELPLESS = laidLow('incapacitated');
const STILL = standsStill('incapacitated');
const UNRULY = bars([...NEEDS], 'forbidden', { unlessJudge: true });

/** Whether these take a character out of its player's hands. */
export function isUnruly(hooks: readonly Hook[]): boolean {
  return hooks.some((hook) => hook.kind === 'bar' && hook.code === 'forbidden');
}

const NO_MAGIC = bars(['magic'], 'cannot-work-magic');
const MUTE = bars(['magic', 'speech', 'hands'], 'cannot-work-magic');
const ONLY_MOVES = [MUTE, bars(['action'], 'cannot-act')];
const DAZED = [...ONLY_MOVES, bars(TO_MOVE, 'cannot-act', { unlessJudge: true })];

export const WOUND_CURES = ['light', 'moderate', 'major', 'serious', 'critical'].map(
  (of) => `cure-${of}-wounds`,
);

export interface Nature extends ConditionEntry<Later> {
  /** The spells that end it, unless it names a cure of its own. */
  readonly cures?: readonly string[];
  /** Its figures, unless what brings it has others. */
  readonly usual?: Hook[];
}

export const NATURES: Readonly<Record<ConditionKind, Nature>> = {
  aged: { told: 'aged by magic' },
  amnesic: { told: 'robbed of a memory' },
  arguing: { told: 'lost in a quarrel' },
  asleep: { told: 'in an enchanted sleep', hooks: [...HELPLESS, grants('asleep')] },
  atoning: { told: 'atoning', endsWhen: ['corrupted', 'died'], onExpiry: [{ kind: 'atone' }] },
  banished: { told: 'banished to another plane', hooks: [...DAZED, { kind: 'ward', against: ['spell'] }] },
  beset: { told: 'beset by foes' },
  blind: {
    told: 'blind',
    hooks: [bars(['sight'], 'cannot-work-magic')],
    usual: hooksFor({ surprise: -2, attacks: -4 }),
    cures: ['cure-blindness'],
    once: true,
  },
  'body-swapped': { told: 'in another’s body' },
  catatonic: { told: 'catatonic', hooks: HELPLESS, cures: ['restore-life-and-limb', 'resurrection'] },
  burning: { told: 'burning', endsWhen: ['died'] },
  charmed: { told: 'charmed' },
  choking: { told: 'choking', hooks: DAZED, endsWhen: ['died'] },
  commanded: { told: 'under a voice of command' },
  concentrating: { told: 'concentrating on a spell', endsWhen: ['harmed', 'cast', 'slept'] },
  cursed: { told: 'cursed', cures: ['remove-curse'] },
  dead: {
    told: 'dead',
    hooks: [...standsStill('dead'), grants('dead')],
    cures: ['restore-life-and-limb', 'resurrection'],
  },
  deaf: {
    told: 'deaf',
    usual: [...hooksFor({ surprise: -2, ceremony: -4, spellsinging: -4 }), grants('garbling', 2)],
    once: true,
  },
  'death-defying': { told: 'proof against mortal wounds', hooks: [grants('defies-death')] },
  despairing: { told: 'in despair' },
  diseased: { told: 'diseased', cures: ['cure-disease'] },
  doubting: { told: 'shaken by a dream', usual: hooksFor({ proficiency: -1, attacks: -1, saves: -1 }) },
  dreaming: { told: 'in a lucid dream', hooks: HELPLESS, endsWhen: ['died'] },
  dying: { told: 'dying', endsWhen: ['died'], onExpiry: [{ kind: 'die' }] },
  enchanted: { told: 'under a spell' },
  engulfed: { told: 'within a spell’s area', endsWhen: ['died'] },
  feebleminded: { told: 'feebleminded', hooks: [NO_MAGIC], cures: ['dispel-magic'] },
  flayed: { told: 'flayed', hooks: [grants('flayed')] },
  forgetful: { told: 'losing memories' },
  frightened: { told: 'frightened', hooks: ONLY_MOVES },
  geased: { told: 'under a geas', cures: ['remove-geas'] },
  hypnotized: { told: 'hypnotized' },
  'in-pain': { told: 'racked with pain' },
  incapacitated: { told: 'incapacitated', hooks: HELPLESS },
  infuriated: {
    told: 'infuriated',
    hooks: [bars(['magic', 'speech'], 'cannot-work-magic'), { kind: 'ward', against: ['fear'] }],
    usual: hooksFor({ armorClass: -2, attacks: 2 }),
    once: true,
  },
  insane: { told: 'insane', hooks: [UNRULY] },
  inspired: { told: 'inspired in a craft', endsWhen: ['crafted'] },
  invigorated: { told: 'filled with stolen life' },
  'lost-in-time': { told: 'lost in time', hooks: STILL },
  lycanthropic: { told: 'a lycanthrope' },
  mad: { told: 'mad', hooks: [UNRULY] },
  maimed: { told: 'maimed', cures: ['restore-life-and-limb'] },
  'marred-signature': { told: 'marred in their spell signature' },
  mesmerized: { told: 'mesmerized', hooks: DAZED, endsWhen: ['died'] },
  mindless: { told: 'a body without its mind' },
  mutated: { told: 'mutated' },
  nauseated: { told: 'nauseated', hooks: ONLY_MOVES },
  paralyzed: { told: 'paralyzed', hooks: HELPLESS, cures: WOUND_CURES },
  petrified: { told: 'turned to stone', hooks: STILL, cures: ['stone-to-flesh'] },
  poisoned: { told: 'poisoned', cures: ['neutralize-poison'] },
  protected: { told: 'protected by magic' },
  risen: { told: 'risen as undead', hooks: [grants('risen'), grants('undead')] },
  sensing: { told: 'sensing from afar' },
  served: { told: 'served by a creature that magic brought' },
  silenced: { told: 'unable to speak or gesture', hooks: [MUTE] },
  slowed: { told: 'slowed' },
  'soul-eater': { told: 'tainted by an eaten soul', hooks: [grants('evil'), grants('summoned')] },
  spiritwalking: { told: 'walking as a spirit' },
  stunned: { told: 'stunned', hooks: DAZED },
  sustaining: { told: 'sustaining a light or a darkness', endsWhen: ['died'] },
  tampered: { told: 'marked by tampering with mortality' },
  tempted: {
    told: 'tempted by a dream',
    endsWhen: ['died'],
    onExpiry: [{ kind: 'lay', condition: 'doubting', lasts: hours(24), curedBy: ['salving-rest'] }],
  },
  torpid: { told: 'in torpor', hooks: STILL },
  'totem-bodied': { told: 'in an animal’s body', hooks: [MUTE] },
  'totem-marked': { told: 'marked with an animal’s trait' },
  'totem-minded': { told: 'an animal in body and mind', hooks: [MUTE, UNRULY] },
  transformed: { told: 'transformed' },
  vomiting: { told: 'vomiting blood', hooks: DAZED, endsWhen: ['died'] },
  warding: { told: 'keeping a ward on a building' },
  withered: { told: 'withered in a limb' },
};
