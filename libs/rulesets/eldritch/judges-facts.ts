import { isJudge, refuse, type Refusal, type RuleContext } from '@leyline/kernel/public';

/** Refuses a player's command that states one of these facts of the world. */
export function checkJudgesFacts(
  facts: Readonly<Record<string, unknown>>,
  world: RuleContext,
): Refusal | undefined {
  const stated = Object.keys(facts).find((name) => (facts[name] ?? false) !== false);
  if (stated === undefined || isJudge(world.caller)) return undefined;
  return refuse('forbidden', `Only the Judge can give ${stated}. Leave it out, or have the Judge do this.`);
}
