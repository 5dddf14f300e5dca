import { bars, grants, type Condition } from '@leyline/mechanics';
import { ABILITIES } from './abilities.js';

const barsAction = [bars(['action'], 'helpless')];

/** Those that a spell may lay or cure. */
export const SPELL_CONDITIONS: Readonly<Record<string, Condition>> = {
  asleep: { told: 'asleep', hooks: [...barsAction, grants('unconscious')], endsWhen: ['harmed'] },
  paralyzed: { told: 'paralyzed', hooks: barsAction },
  stunned: { told: 'stunned', hooks: barsAction },
  dazed: { told: 'dazed', hooks: barsAction },
  ...Object.fromEntries(ABILITIES.map((ability) => [`enhanced-${ability}`, { told: 'enhanced' }])),
};

/** No spell can name the further ones, and so none restores a drain. */
export const CONDITIONS: Readonly<Record<string, Condition>> = {
  ...SPELL_CONDITIONS,
  drained: { told: 'drained', endsWhen: ['level-gained'] },
  ridden: { told: 'ridden by a loa', hooks: [bars(['loa'], 'ridden')], endsWhen: ['rested', 'retired'] },
  holding: { told: 'holding a spell', endsWhen: ['rested', 'felled', 'ridden', 'retired'] },
};
