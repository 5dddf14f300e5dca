import { bars, grants, type Condition, type Hook } from '@leyline/mechanics';
import type { Sequel } from '../spells/deeds.js';
import type { ConditionName } from '../words.js';

const SENSELESS = bars(['action', 'will'], 'helpless');
const HELD = bars(['action'], 'helpless');
const MASTERED = bars(['action', 'will'], 'dominated', { unlessJudge: true });
const UNTOUCHABLE: Hook = { kind: 'damage', percent: 0 };
const GONE: Hook[] = [SENSELESS, UNTOUCHABLE, { kind: 'ward', unless: ['dispelling'] }];

export const CONDITIONS: Record<ConditionName, Condition<Sequel>> = {
  asleep: { told: 'asleep', hooks: [SENSELESS] },
  frozen: { told: 'frozen and unaware', hooks: [SENSELESS] },
  unconscious: { told: 'unconscious', hooks: [SENSELESS], onEnd: [{ kind: 'heal' }] },
  daunted: { told: 'daunted', hooks: [bars(['action'], 'helpless', { unlessJudge: true })] },
  entangled: { told: 'entangled' },
  trapped: { told: 'trapped', hooks: [HELD], onExpiry: [{ kind: 'bury' }] },
  buried: { told: 'buried', hooks: [HELD] },
  imprisoned: { told: 'shut out of time', hooks: [...GONE, grants('timeless')] },
  banished: { told: 'banished from this world', hooks: GONE },
  dominated: { told: 'dominated', hooks: [MASTERED], onEnd: [{ kind: 'recall' }] },
  enslaved: { told: 'enslaved', hooks: [MASTERED] },
  risen: { told: 'a zombie', hooks: [grants('risen'), grants('undead')] },
  invisible: { told: 'invisible', hooks: [UNTOUCHABLE], endsWhen: ['meddled'] },
  countered: { told: 'countered', hooks: [grants('countered')] },
};
