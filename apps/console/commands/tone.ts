/** The colour of an outcome. The word is always shown beside it. */
export function toneOf(outcome: string): 'good' | 'warn' | 'bad' | 'plain' {
  if (/^(success|bound|immediate|countered)/i.test(outcome)) return 'good';
  if (/^(fail|delayed|negated)/i.test(outcome)) return 'warn';
  return /botch|mishap|curse|destroy|corrupt|death|fumble/i.test(outcome) ? 'bad' : 'plain';
}
