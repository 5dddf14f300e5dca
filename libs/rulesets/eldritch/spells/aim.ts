import {
  actsKeptFrom,
  field,
  hinted,
  idOf,
  invalidField,
  judgeOnly,
  oneOf,
  optional,
  plays,
  rare,
  Refusal,
  required,
  term,
  withFields,
  wordKey,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent, checkPlayed, isEligible } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { proficiencyKey } from '../characters/proficiencies.js';
import { WEAKNESSES } from '../characters/weakness-table.js';
import { effects } from '../conditions/effects.js';
import { EldritchOptions } from '../options.js';
import { DISPELLABLE } from '../places/cleansing/dispelling.js';
import { Place, ZONES } from '../places/place.js';
import { SOURCES } from '../places/power.js';
import { isWilling } from './consent.js';
import { HIGHEST_EFFECT_LEVEL } from './descriptions/index.js';
import { deedIn, riteOf, RITES } from './doing/deeds.js';
import { formIn, type Form } from './doing/doing.js';
import { SENSES } from './doing/terms.js';
import { checkPenitent } from './penitence.js';
import { Spell } from './spell.js';

const MOST_SUBJECTS = 30;
const MOST_NEARBY = 100;

export const SUNLIGHT = 'It is done in sunlight, which hinders the Nocturnal';

/** The fields of any command that lets a spell take effect. `formOf` checks them, and `aimedPlan` keeps them. */
export class Aiming extends withFields({
  character: required(field.actor, 'Who works it, or leads'),
  reversed: rare(optional(field.flag, 'Work the spell’s reverse')),
  option: hinted(optional(field.openWord(), 'One of those in the choice that the spell offers'), {
    rare: true,
    suggests: { from: 'spell', list: 'description.choice.options' },
  }),
  subjects: optional(
    field.listOf(field.ref(Character), MOST_SUBJECTS),
    'Those whom it reaches, nearest first. Another player’s must have given consent',
  ),
  hits: rare(
    optional(
      field.listOf(field.integer(1, MOST_SUBJECTS), MOST_SUBJECTS),
      'For separate strikes: how many hit each subject',
    ),
  ),
  willing: rare(optional(field.flag, 'The subjects that you play forgo their saves')),
  missingSenses: rare(
    optional(
      field.listOf(field.word(SENSES), SENSES.length),
      'For an illusion: those that the real thing has',
    ),
  ),
  questions: rare(
    optional(
      field.integer(1, HIGHEST_EFFECT_LEVEL),
      'For Contact Other Sphere; by default, all that it allows',
    ),
  ),
  askFor: hinted(
    optional(field.refByName(Spell), 'For Contact Other Sphere: a spell to be given, for a question a level'),
    { title: 'Spell asked for', rare: true },
  ),
  nearby: judgeOnly(
    rare(
      optional(
        field.listOf(field.ref(Place), MOST_NEARBY),
        'Judge, for a spell that finds: the places in range',
      ),
    ),
  ),
  weakness: hinted(optional(field.openWord(), 'For Atonement: the one to be rid of'), {
    rare: true,
    suggests: { from: 'character', list: 'weaknesses' },
  }),
  proficiency: rare(
    optional(
      field.openWord(proficiencyKey),
      'For Soul Eating: one of the victim’s, in which to borrow a rank',
    ),
  ),
  endsParalysis: rare(optional(field.flag, 'For a cure: it frees the paralyzed, and does not heal them')),
  healInstead: rare(
    optional(
      field.listOf(field.ref(Character), MOST_SUBJECTS),
      'With endsParalysis: subjects to heal, and not free',
    ),
  ),
  into: hinted(
    optional(field.ref(Character), 'For a transformation: a creature of the new kind, whom you play'),
    { rare: true, title: 'Turned into' },
  ),
  sunlight: hinted(optional(field.flag, SUNLIGHT), { title: 'In sunlight', rare: true }),
}) {}

/** What a plan keeps of them. A plain working has none. */
export const Aim = Type.Partial(
  Type.Object({
    option: term(),
    subjects: Type.Array(idOf(Character)),
    willing: Type.Array(idOf(Character)),
    missingSenses: Type.Array(oneOf(SENSES)),
    hits: Type.Array(Type.Integer()),
    questions: Type.Integer(),
    askFor: idOf(Spell),
    weakness: term(),
    proficiency: term(),
    endsParalysis: Type.Boolean(),
    healInstead: Type.Array(idOf(Character)),
    into: idOf(Character),
    sunlight: Type.Boolean(),
    nearby: Type.Array(idOf(Place)),
    // The spell's rites that the world keeps from whoever asked for it.
    withheld: Type.Array(oneOf(RITES)),
    // Those of a rite. Without them, a spell works on the place and the zone where its caster is.
    place: idOf(Place),
    zone: oneOf(ZONES),
    within: Type.Array(idOf(Character)),
    source: oneOf(DISPELLABLE),
    // What a ritual is to make of that place.
    lair: oneOf(SOURCES),
  }),
);
export type Aim = Static<typeof Aim>;

/** Atonement is spent on another's character who cannot atone, since a refusal would say so for nothing. */
function checkSubject(
  id: string,
  caster: Character,
  { deeds }: Form,
  world: RuleContext,
): Refusal | undefined {
  const isAtoning = deedIn(deeds, 'atone') && world.knows(Character, id);
  return (
    checkConsent(id, caster, world, {}, { code: 'forbidden' }) ??
    (isAtoning ? checkPenitent(world.get(Character, id)) : undefined)
  );
}

function checkOption(option: string, { name }: Spell, { choice }: Form): Refusal | undefined {
  if (!choice) return invalidField('option', `must be left out, because ${name} offers no choice`);
  if (choice.options.includes(wordKey(option))) return undefined;
  return invalidField('option', `must be one of ${choice.options.join(', ')}`);
}

function checkShape(into: string, { name }: Spell, { deeds }: Form, world: RuleContext): Refusal | undefined {
  const shape = deedIn(deeds, 'lay')?.shape;
  if (!shape) return invalidField('into', `must be left out, because ${name} gives no new form`);
  const refusal = checkPlayed(into, world);
  if (refusal || isEligible(shape, effects.influencesOn(world.get(Character, into), world.rules)))
    return refusal;
  return invalidField('into', `must have none of the traits ${shape.except?.join(', ')}`);
}

export function aimOf(
  command: Pick<Aiming, 'character'> & Partial<Aiming>,
  spell: Spell,
  reversed: boolean,
  world: RuleContext,
): Aim | Refusal {
  const {
    character,
    option,
    subjects = [],
    missingSenses,
    hits,
    questions,
    askFor,
    nearby,
    weakness,
    proficiency,
    into,
    endsParalysis,
    healInstead,
    sunlight,
  } = command;
  const form = formIn(spell, { reversed, option });
  const unoffered = option === undefined ? undefined : checkOption(option, spell, form);
  if (unoffered) return unoffered;
  const misshapen = into === undefined ? undefined : checkShape(into, spell, form, world);
  if (misshapen) return misshapen;
  if (new Set(subjects).size < subjects.length) return invalidField('subjects', 'must name no one twice');
  if (hits && hits.length !== subjects.length)
    return invalidField('hits', 'must have one entry for each subject');
  if (healInstead?.some((id) => !subjects.includes(id)))
    return invalidField('healInstead', 'must name only subjects');
  if (weakness !== undefined && !world.rules.table(WEAKNESSES).some((row) => row.weakness === weakness)) {
    return invalidField('weakness', 'must be one from the table weaknesses');
  }
  if (
    askFor !== undefined &&
    !(deedIn(form.deeds, 'contact') && world.rules.options(EldritchOptions).eldritchDreams)
  )
    return invalidField(
      'askFor',
      'is only for Contact Other Sphere, in a world with the option of eldritch dreams',
    );
  for (const id of subjects) {
    const refusal = checkSubject(id, world.get(Character, character), form, world);
    if (refusal) return refusal;
  }
  const isMeantWilling = command.willing ?? form.deeds.some(({ willing }) => willing);
  const willing = subjects.filter(
    (id) =>
      (isMeantWilling && plays(world.caller, id)) ||
      world.disclose(() => isWilling(world.get(Character, id), character)),
  );
  const kept = actsKeptFrom(world.caller, world.rules);
  const withheld = form.deeds
    .map(riteOf)
    .filter((rite) => rite !== undefined)
    .filter((rite) => kept.includes(rite));
  return {
    ...(withheld.length > 0 && { withheld }),
    ...(option !== undefined && { option }),
    ...(subjects.length > 0 && { subjects }),
    ...(willing.length > 0 && { willing }),
    ...(hits && { hits }),
    ...(missingSenses && { missingSenses }),
    ...(questions !== undefined && { questions }),
    ...(askFor !== undefined && { askFor }),
    ...(nearby && { nearby }),
    ...(into !== undefined && { into }),
    ...(endsParalysis && { endsParalysis }),
    ...(healInstead && { healInstead }),
    ...(sunlight && { sunlight }),
    ...(weakness !== undefined && { weakness }),
    ...(proficiency !== undefined && { proficiency }),
  };
}
