import { thatApply } from '@leyline/kernel/public';
import { bars, grants, type Hook, type Influence } from '@leyline/mechanics';
import { hasWord } from '../fields.js';
import { levelIn, type Character } from '../sheet/character.js';
import { fallOf } from '../sheet/hit-points.js';
import { scoreOf } from '../sheet/scores.js';
import { ABILITIES } from '../terms/abilities.js';

function lack(told: string, hook: Hook): Influence {
  return { source: 'sheet', told, hooks: [hook] };
}

/** What a sheet itself says of a character, to the gate and to spells. */
export function innate(character: Character): Influence[] {
  const { race, hasSoul, hasSpellbook, levelsEarned, inTown } = character;
  const fall = fallOf(character);
  const traits = thatApply([hasSoul && 'soul', hasWord(race ?? '', 'elf') && 'elf', !!fall && 'unconscious']);
  return [
    { source: 'nature', hooks: traits.map((trait) => grants(trait)) },
    fall && lack(fall, bars(fall === 'dead' ? ['action', 'life'] : ['action'], 'helpless')),
    ABILITIES.some((ability) => scoreOf(character, ability) === 0) &&
      lack('helpless', bars(['action'], 'helpless')),
    levelIn(character, 'arcanist') === 0 && lack('no arcanist', bars(['arcanist'], 'not-an-arcanist')),
    !hasSpellbook && lack('without the spellbook', bars(['spellbook'], 'no-spellbook')),
    levelIn(character, 'vaudin') === 0 && lack('no vaudin', bars(['vaudin'], 'not-a-vaudin')),
    levelsEarned === 0 &&
      lack('short of experience', bars(['experience'], 'level-not-earned', { unlessJudge: true })),
    !inTown && lack('out of town', bars(['town'], 'not-in-town')),
  ].filter((influence) => typeof influence === 'object');
}
