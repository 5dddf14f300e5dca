import type { RosterRules } from '@leyline/kernel';
import { fromFoundry } from './foundry.js';

export const ROSTER: RosterRules = {
  headings: { tradition: 'traditions', spells: 'repertoire', hp: 'hitPoints' },
  recorded: ['weaknesses'],
  keyedBy: { implements: 'traditions' },
  fromFoundry,
};
