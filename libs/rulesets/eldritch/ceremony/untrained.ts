import { isJudge, refuse, type Refusal, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import { isCeremonialist, type Character } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { textsHeld } from '../holdings/texts.js';
import { EldritchOptions } from '../options.js';
import type { Spell } from '../spells/spell.js';
import type { Means } from './means.js';
import { TRADITIONS } from './traditions.js';

/** Of a codex whose tradition no one has named: that of the book in the rule's own example. */
const LIKELIEST_TRADITION = 'chthonic';

/** Whether the Ashley J. Williams memorial rule lets this character read a ceremony aloud. */
export function mayReadUntrained(reader: Character, rules: WorldRules): boolean {
  return (
    !isCeremonialist(reader) &&
    rules.options(EldritchOptions).ashleyJWilliams === true &&
    ranksIn(reader, 'ceremonial-magic') === 0
  );
}

/** The codex is all that such a reader has, and its tradition gives the mishap. */
export function untrainedMeans(
  reader: Character,
  spell: Spell,
  asked: string | undefined,
  world: RuleContext,
): Means | Refusal {
  const codices = textsHeld(reader, spell).filter(({ source }) => source === 'codex');
  if (codices.length === 0 && !isJudge(world.caller)) {
    return refuse(
      'not-in-repertoire',
      `${reader.name} holds no codex with ${spell.name}. The Judge can give them one.`,
    ).pointingTo('UpdateCharacter');
  }
  const held = codices.flatMap(({ tradition }) => tradition ?? []);
  const chosen = isJudge(world.caller) ? asked : held.find((each) => each === asked);
  const [first = LIKELIEST_TRADITION, ...others] = world.rules
    .table(TRADITIONS)
    .map(({ tradition }) => tradition);
  const unnamed = others.includes(LIKELIEST_TRADITION) ? LIKELIEST_TRADITION : first;
  return { tradition: chosen ?? held[0] ?? unnamed, untrained: true };
}
