import {
  counted,
  defineTimedCommand,
  field,
  hinted,
  listed,
  optional,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkStigmaOfCaster } from '../ceremony/stigma.js';
import { Character, knows, singerLevel } from '../characters/character.js';
import { EFFECT_ROLLS, timedWorking } from '../effects/manner.js';
import { favours } from '../places/affinity.js';
import { Place } from '../places/place.js';
import { GARBLING_ROLLS } from '../spells/garbling.js';
import { formOf } from '../spells/reverses.js';
import { Spell } from '../spells/spell.js';
import { castingTime, checkNoRitual, planOf, Working } from '../spells/working.js';
import { THROW_DIE } from '../throws.js';
import { TO_CAST } from '../words/vocabulary.js';
import type { Attunement } from './events.js';
import { SongOdds, songOdds } from './odds.js';
import { sing, SongResult } from './resolution.js';
import { checkSinger, isInCoreOf } from './singer.js';
import { pointsAtHand, SongPlan, spellsingingTarget } from './song.js';
import { costOf } from './spell-points.js';

class SingSpell extends withFields(Working, {
  tap: hinted(optional(field.flag, 'Pay with the power of the place that the singer is attuned to'), {
    title: 'Tap the place',
  }),
}) {}

function checkExtemporizing(
  { name, repertoire }: Character,
  spell: Spell,
  world: RuleContext,
): Refusal | undefined {
  const isModel = ({ types }: Spell) => spell.types.every((type) => types.includes(type));
  if (repertoire.some((known) => isModel(world.get(Spell, known.spell)))) return undefined;
  const model = spell.types.length > 0 ? `one spell that is ${listed(spell.types)}` : 'any spell';
  return refuse(
    'cannot-extemporize',
    `${name} does not know ${spell.name}, nor ${model} to improvise from. Learn one first.`,
  );
}

/** A singer senses the power that they are attuned to. Its place may be hidden, so the refusals name none. */
function tappingFor(singer: Character, spell: Spell, world: RuleContext): Attunement | Refusal {
  const { name, attunement } = singer;
  if (!attunement || !isInCoreOf(attunement.place, singer)) {
    return refuse(
      'not-attuned',
      `${name} is not in a place that they are attuned to. Attune to this one, or go back.`,
    ).pointingTo('AttuneToPlace');
  }
  const core = world.disclose(() => world.get(Place, attunement.place).core);
  if (core && favours(core.source, spell)) return attunement;
  return refuse('wrong-power', `The power here cannot pay for ${spell.name}. Sing it without tapping.`);
}

function checkSinging(plan: SongPlan, world: RuleContext): Refusal | undefined {
  const [singer, spell] = [world.get(Character, plan.lead), world.get(Spell, plan.spell)];
  const { cost, extemporaneous, tapping } = plan;
  if ((extemporaneous || tapping) && spellsingingTarget(singerLevel(singer), spell.level) > THROW_DIE) {
    return refuse(
      'level-too-low',
      `${singer.name} is too low in level to throw for a song of level ${spell.level}.`,
    );
  }
  const left = pointsAtHand(plan, world);
  if (left >= cost) return undefined;
  const price = `${spell.name} costs ${counted(cost, 'spell point')}`;
  return tapping
    ? refuse(
        'no-ambient-power',
        `${price}, and the place has ${left} left today. Wait for tomorrow, or sing without tapping.`,
      )
    : refuse('no-spell-points', `${price}, and ${singer.name} has ${left}. Rest.`).pointingTo('Rest');
}

const bySong = timedWorking({
  aim(command: SingSpell, world): SongPlan | Refusal {
    const singer = world.get(Character, command.character);
    const form = checkSinger(singer) ?? checkStigmaOfCaster(singer) ?? formOf(command, world);
    if (form instanceof Refusal) return form;
    const { spell } = form;
    const extemporaneous = !knows(singer, spell);
    const tapping =
      checkNoRitual(spell) ??
      (extemporaneous ? checkExtemporizing(singer, spell, world) : undefined) ??
      (command.tap ? tappingFor(singer, spell, world) : null);
    if (tapping instanceof Refusal) return tapping;
    return {
      ...planOf(command, form, castingTime(form, world.rules)),
      cost: costOf(spell, world.rules),
      extemporaneous,
      tapping,
      sunlight: command.sunlight ?? false,
    };
  },
  permit: checkSinging,
  throw: sing,
  limitedAs: 'casting',
  cause: 'singing',
});

export const singSpell = defineTimedCommand({
  name: 'SingSpell',
  summary: 'Sings a spell for spell points. One that is tapped, or not in the repertoire, takes a throw.',
  presentation: {
    title: 'Sing a spell',
    topic: 'Casting',
    keywords: 'cast song magic points',
    use: 'often',
    startsFrom: { character: { kind: 'spellsinger' }, spell: { ritual: false } },
    headlines: [
      ['The song works', 'good', { outcome: 'success' }],
      ['The song is botched', 'bad', { outcome: 'botch' }],
      ['The song fails', 'warn'],
    ],
    leads: ['spell', 'mishap', 'effect', 'pointsLeft'],
  },
  role: 'player',
  body: SingSpell,
  doing: 'singing a spell',
  withSpell: { doing: 'singing' },
  needs: TO_CAST,
  rolls: {
    spellsinging: { title: 'Spellsinging throw', sides: THROW_DIE, count: 1 },
    ...GARBLING_ROLLS,
    ...EFFECT_ROLLS,
  },
  plan: SongPlan,
  result: SongResult,
  odds: { schema: SongOdds, of: songOdds },

  ...bySong,
});
