import { endOfTime, invalidField, type Refusal, type RuleContext, type Span } from '@leyline/kernel/public';

/** When a command's `duration` would be over: null if it gives none. */
export function endAfter(duration: Span | undefined, { rules, now }: RuleContext): number | null | Refusal {
  if (duration === undefined) return null;
  const until = now + rules.seconds(duration);
  if (until > now && until <= endOfTime(rules.calendar)) return until;
  return invalidField('duration', 'must be at least a second, and end before the world’s clock does');
}
