import type { Ruleset } from '@leyline/kernel';
import { RULESETS } from '@leyline/rulesets';

const eldritch = RULESETS.get('eldritch')!;

/** Eldritch as a later release would have it, whose states have another shape. */
export default Object.assign(Object.create(eldritch), { stateVersion: eldritch.stateVersion + 1 }) as Ruleset;
