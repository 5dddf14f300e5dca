import { range, type Reaction, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../sheet/character.js';
import { modifierOf } from '../sheet/scores.js';
import { weightOf } from '../spells/spell.js';
import { bonusFor } from '../terms/abilities.js';
import { arcanistLevel, lapsedSpellLevels } from './arcana.js';
import { PagesDictated, SpellLevelsAllotted, SpellLevelsWithheld } from './events.js';

/** How many spells a new arcanist knows, by spell level. */
export const FIRST_SPELLS = [6, 3];
/** The first arcanist level that brings spell levels to spend freely. */
export const FIRST_FREE_LEVEL = 3;

function gainedAt(level: number, charismaBonus: number): number {
  if (level === 1)
    return FIRST_SPELLS.reduce((sum, count, spellLevel) => sum + count * weightOf(spellLevel), 0);
  return level < FIRST_FREE_LEVEL ? 0 : Math.max(0, level + charismaBonus);
}

/** What the arcanist's new levels bring, and with them the pages for Charisma gained since the earlier ones. */
function dictation(arcanist: Character) {
  const bonus = modifierOf(arcanist, 'cha');
  const level = arcanistLevel(arcanist);
  const earlier = arcanist.charismaBonuses;
  if (level <= earlier.length) {
    // Lost levels take back what they brought, or regaining them would bring it twice.
    const brought = earlier.reduce(
      (sum, then, index) => sum + (index < level ? 0 : gainedAt(index + 1, then)),
      0,
    );
    const kept = Math.max(0, arcanist.spellLevels - brought);
    return { change: kept - arcanist.spellLevels, charismaBonuses: earlier.slice(0, level) };
  }
  // The first levels bring the same whatever the Charisma, so nothing of theirs rests on a passing bonus.
  const lasting = Math.min(bonus, bonusFor(arcanist.abilities.cha));
  const charismaBonuses = range(1, level).map((each) => {
    const before = earlier[each - 1];
    return before === undefined && each < FIRST_FREE_LEVEL ? lasting : Math.max(bonus, before ?? bonus);
  });
  const change = charismaBonuses.reduce((sum, now, index) => {
    const before = earlier[index];
    return sum + (before === undefined ? gainedAt(index + 1, bonus) : now - before);
  }, 0);
  return { change, charismaBonuses };
}

/** Follows any change of class levels. Returns the spell levels gained. */
export function takeDictation(character: Character, world: RuleContext): number {
  if (arcanistLevel(character) === character.charismaBonuses.length) return 0;
  const { change, charismaBonuses } = dictation(character);
  const spellLevels = character.spellLevels + change;
  world.record(
    Character,
    character.id,
    PagesDictated({ change, spellLevels, charismaBonuses, cause: 'level' }),
  );
  return change;
}

/** A new character has what its levels bring, less what its book already holds. */
export function beginSpellbook(character: Character, world: RuleContext): void {
  if (arcanistLevel(character) === 0) return;
  const { change: due, charismaBonuses } = dictation(character);
  const change = Math.max(
    0,
    character.spells.reduce((left, { level }) => left - weightOf(level), due),
  );
  world.record(
    Character,
    character.id,
    PagesDictated({ change, spellLevels: change, charismaBonuses, cause: 'creation' }),
  );
}

export function setSpellLevels(
  id: string,
  given: { readonly spellLevels?: number; readonly reservedLevels?: number },
  cause: 'creation' | 'judge' | 'reserve',
  world: RuleContext,
): void {
  const before = world.get(Character, id);
  const { spellLevels = before.spellLevels, reservedLevels = before.reservedLevels } = given;
  if (spellLevels === before.spellLevels && reservedLevels === before.reservedLevels) return;
  world.record(Character, id, SpellLevelsAllotted({ spellLevels, reservedLevels, cause }));
}

/** A Charisma bonus that ends takes what is unspent of the spell levels that it brought, and returns with them. */
export const withholding: Reaction<Character> = {
  react({ before, after }, world) {
    if (before.charismaBonuses.length === 0) return;
    const [earlier, lapsed] = [lapsedSpellLevels(before), lapsedSpellLevels(after)];
    const { spellLevels, reservedLevels, withheldLevels } = world.get(Character, after.id);
    const taken =
      lapsed > earlier
        ? Math.min(lapsed - earlier, spellLevels + reservedLevels)
        : Math.min(0, lapsed - withheldLevels);
    if (lapsed === earlier || taken === 0) return;
    const left = spellLevels - taken;
    const balance = { spellLevels: Math.max(0, left), reservedLevels: reservedLevels + Math.min(0, left) };
    world.record(
      Character,
      after.id,
      SpellLevelsWithheld({ ...balance, withheldLevels: withheldLevels + taken, cause: 'charisma' }),
    );
  },
};
