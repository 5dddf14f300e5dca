import { refuse, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { checkStigmaOfCaster } from '../ceremony/stigma.js';
import { Character, knows } from '../characters/character.js';
import { formIn } from '../spells/doing/doing.js';
import type { Spell } from '../spells/spell.js';
import type { Circumstances } from './aids.js';
import { spellTerms } from './costs.js';
import { checkResearcher, projectFor, type Project } from './project.js';
import { divinePowerFor } from './worship.js';

/** The work of performing a ritual. The spell is `shaded` as it is worked. One that is taken up again lasts only the seconds that were `left`. */
export function ritualProject(
  spell: Spell,
  command: Circumstances,
  world: RuleContext,
  left?: number,
): Project | Refusal {
  const { name, level, shade, types } = spell;
  const terms = {
    ...spellTerms('perform-ritual', level, world.rules),
    ...(left !== undefined && { duration: left }),
  };
  const caster = world.get(Character, command.character);
  const refusal = checkResearcher(caster.id, terms.minLevel, world);
  if (refusal) return refusal;
  if (!knows(caster, spell))
    return refuse('not-in-repertoire', `${caster.name} does not know ${name}. Research it first.`).pointingTo(
      'ResearchSpell',
    );
  const power = divinePowerFor(caster, terms.duration, world.rules);
  if (formIn(spell).needsDivinePower && power < terms.cost) {
    return refuse(
      'no-divine-power',
      `${name} needs ${terms.cost} gp of divine power, and ${caster.name} would have ${power}. A congregation, a blood sacrifice or the Judge brings more.`,
    ).pointingTo('AdjustDivinePower');
  }
  const work = {
    ...terms,
    subject: name,
    types,
    shade,
    facility: 'workshop',
    takesComponents: true,
    takesDivinePower: true,
    corruption: shade === 'black' ? 1 : 0,
  } as const;
  return checkStigmaOfCaster(caster) ?? projectFor(command, work, world);
}
