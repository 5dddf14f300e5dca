/** The reverses that the list gives a row of their own, because they are of another shade. Paired by name. */
const PAIRS: readonly (readonly [string, string])[] = [
  ['bless', 'bane'],
  ['cure-disease', 'cause-disease'],
  ['detect-charm', 'undetectable-charm'],
  ['detect-curse', 'undetectable-curse'],
  ['illumination', 'tenebrosity'],
  ['illumination-continual', 'tenebrosity-continual'],
  ['inspire-awe', 'inspire-horror'],
  ['invulnerability-to-evil', 'invulnerability-to-good'],
  ['neutralize-poison', 'poison'],
  ['protection-from-evil', 'protection-from-good'],
  ['protection-from-evil-sustained', 'protection-from-good-sustained'],
  ['purify-food-and-water', 'putrefy-food-water'],
  ['remove-curse', 'bestow-curse'],
  ['remove-fear', 'cause-fear'],
  ['remove-geas', 'geas'],
  ['smite-undead', 'animate-dead'],
  ['strength-of-mind', 'weakness-of-mind'],
  ...['light', 'moderate', 'major', 'serious', 'critical'].map(
    (of) => [`cure-${of}-wounds`, `cause-${of}-wounds`] as const,
  ),
];

export const LISTED_REVERSES: ReadonlyMap<string, string> = new Map(
  PAIRS.flatMap(
    ([one, other]) =>
      [
        [one, other],
        [other, one],
      ] as const,
  ),
);
