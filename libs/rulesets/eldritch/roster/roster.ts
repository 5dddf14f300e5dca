import type { RosterRules } from '@leyline/kernel/public';

export const ROSTER: RosterRules = {
  headings: { tradition: 'traditions', spells: 'repertoire', hp: 'hitPoints' },
  recorded: ['weaknesses'],
  keyedBy: { implements: 'traditions' },
};
