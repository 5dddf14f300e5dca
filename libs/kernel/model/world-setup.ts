import { periodsOf, type Periods } from '../time/calendar.js';
import { amendedSettings, type Amendments } from './amendments.js';
import type { WorldSettings } from './settings.js';
import { WorldRules, type RulesetOutline } from './world-rules.js';

/**
 * What a world is created with, and so can be kept for ever. No rule or view takes it: options and tables are
 * those of some moment, and only the amendments up to that moment give them.
 */
export class WorldSetup<Of extends RulesetOutline = RulesetOutline> {
  readonly name: string;
  readonly periods: Periods;
  private readonly unamended: WorldRules<Of>;
  private readonly amended = new WeakMap<Amendments, WorldRules<Of>>();

  constructor(
    readonly ruleset: Of,
    readonly firstSettings: WorldSettings,
  ) {
    this.name = firstSettings.name;
    this.periods = periodsOf(firstSettings.calendar);
    this.unamended = new WorldRules(ruleset, firstSettings);
  }

  rulesWith(amendments: Amendments | undefined): WorldRules<Of> {
    if (!amendments) return this.unamended;
    const rules =
      this.amended.get(amendments) ??
      new WorldRules(this.ruleset, amendedSettings(this.firstSettings, amendments));
    this.amended.set(amendments, rules);
    return rules;
  }
}
