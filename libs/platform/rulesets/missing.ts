import { Abort, quote, refuse } from '@leyline/kernel';

/** Such a world is left exactly as it is, for a process that has its ruleset. */
export class RulesetMissing extends Abort {
  constructor(world: string, ruleset: string) {
    super(
      refuse(
        'ruleset-missing',
        `The world ${quote(world)} is unavailable: it plays the ruleset ${quote(ruleset)}, which this server has not loaded. ` +
          'Nothing was done, and nothing is lost. The operator must add it to LEYLINE_RULESETS.',
      ),
    );
  }
}
