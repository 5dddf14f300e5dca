import {
  defineCommand,
  field,
  hinted,
  invalidField,
  judgeOnly,
  optional,
  rare,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { checkHas, effects } from '../effects/effects.js';
import { endAfter } from '../end-after.js';
import { halves } from '../fields.js';
import { Character } from '../sheet/character.js';
import { Aspect, POWERS, type Creature } from '../sheet/service.js';
import { AspectAssumed } from './aspect-events.js';
import { chosenCreature, CreatureStatistics } from './choose-aspect.js';
import { AS_VAUDIN, aspectsPerDay } from './service.js';

const MOST_VASSALS = 35;

const SCORE_LENT = { attacks: 'str', movement: 'dex', body: 'con', quality: null } as const;

class Gift extends withFields({
  power: required(
    field.word(POWERS),
    'Attacks and Strength, movement and Dexterity, body and Constitution, or a quality',
  ),
  quality: optional(field.name, 'For `quality`: which category of special quality'),
}) {}

class Vassal extends withFields(Gift, {
  character: field.ref(Character),
  cr: hinted(required(halves(0.5, 20), 'Of the member of the hive that it stands for'), {
    title: 'Challenge rating',
  }),
  statistics: judgeOnly(
    optional(field.nested(CreatureStatistics), 'Of that member. Only the Judge may give them'),
  ),
}) {}

class AssumeAspect extends withFields(Gift, {
  character: field.actor,
  creature: hinted(field.openWord(), {
    suggests: { from: 'character', list: 'vaudin.creatures', key: 'creature' },
  }),
  duration: optional(field.span, 'By default, until it is ended or the vaudin rests'),
  vassals: rare(
    optional(field.listOf(field.nested(Vassal), MOST_VASSALS), 'For a hive: those who share its CR'),
  ),
}) {}

function checkGift({ power, quality }: Gift, path: string): Refusal | undefined {
  if ((power === 'quality') === (quality !== undefined)) return undefined;
  return invalidField(`${path}quality`, 'must be given when the power is quality, and only then');
}

function aspectOf({ creature, cr, count, hiveMind, statistics }: Creature, { power, quality }: Gift): Aspect {
  const score = SCORE_LENT[power];
  return {
    creature,
    cr,
    power,
    quality: quality ?? null,
    fullAttacks: power === 'attacks' ? count : 0,
    abilities: score && statistics ? { [score]: statistics[score] } : {},
    hitPoints: power === 'body' && statistics ? statistics.hitPoints : null,
    hiveMind,
    vassals: [],
    lentBy: null,
    until: null,
  };
}

/** The CR that the vassals leave to the vaudin, who must be the strongest of the hive. */
function shareOf(choice: Creature, vassals: readonly Vassal[]): number | null | Refusal {
  if (vassals.length === 0) return choice.cr;
  if (!choice.hiveMind || choice.cr === null) {
    return refuse('no-hive-mind', `The ${choice.creature} has no hive mind. Leave out the vassals.`);
  }
  const left = vassals.reduce((rest, { cr }) => rest - cr, choice.cr);
  if (vassals.every(({ cr }) => cr < left)) return left;
  return refuse(
    'hive-too-strong',
    `The hive shares CR ${choice.cr}, and the vaudin must keep the greatest part. Give the vassals less.`,
  );
}

function checkVassal(
  vassal: Vassal,
  index: number,
  vaudin: Character,
  world: RuleContext,
): Refusal | undefined {
  const hindrance = () => checkHas(vassal.character, ['action', 'loa'], world);
  return (
    checkGift(vassal, `vassals.${index}.`) ?? checkConsent(vassal.character, vaudin, world, { hindrance })
  );
}

function checkWounds(id: string, { creature, hitPoints }: Aspect, world: RuleContext): Refusal | undefined {
  const character = world.get(Character, id);
  if (hitPoints === null || hitPoints > character.damage) return undefined;
  return refuse(
    'too-wounded',
    `${character.name}’s wounds would fell the ${creature}. Heal, or take another power.`,
  );
}

export const assumeAspect = defineCommand({
  name: 'AssumeAspect',
  summary:
    'Lets the loa ride a vaudin, with one power of a chosen creature. Potions and task spirits fail meanwhile.',
  presentation: {
    title: 'Assume an aspect',
    topic: 'Vaudin',
    keywords: 'loa ride possess transform',
    startsFrom: { character: { 'vaudin.creatures': true, aspect: false } },
    headlines: [['The loa rides', 'good']],
    leads: ['creature', 'power', 'until'],
  },
  role: 'player',
  body: AssumeAspect,
  needs: AS_VAUDIN,
  result: Type.Object({ ...Aspect.properties, usesLeft: Type.Integer() }),
  decide(command, world) {
    const { character: id, vassals = [] } = command;
    const hive = vassals.map(({ character }) => character);
    if (new Set([id, ...hive]).size <= hive.length) {
      return invalidField('vassals', 'must name neither the vaudin nor anyone twice');
    }
    const until = checkGift(command, '') ?? endAfter(command.duration, world);
    if (until instanceof Refusal) return until;
    const vaudin = world.get(Character, id);
    const usesLeft = aspectsPerDay(vaudin) - vaudin.today.aspects - 1;
    if (usesLeft < 0) {
      return refuse(
        'no-uses-left',
        `${vaudin.name} has no Aspect of Loa left today. It comes once a day for every four vaudin levels.`,
      );
    }
    const choice = chosenCreature(vaudin, command.creature);
    if (choice instanceof Refusal) return choice;
    const cr =
      vassals
        .map((each, index) => checkVassal(each, index, vaudin, world))
        .find((refusal) => refusal !== undefined) ?? shareOf(choice, vassals);
    if (cr instanceof Refusal) return cr;

    const aspect = { ...aspectOf(choice, command), cr, vassals: hive, until };
    const ridden = new Map<string, Aspect>([[id, aspect]]);
    for (const vassal of vassals) {
      const { character, cr: share, statistics = null } = vassal;
      ridden.set(character, { ...aspectOf({ ...choice, statistics }, vassal), cr: share, lentBy: id });
    }
    const refusal = [...ridden]
      .map(([each, lent]) => checkWounds(each, lent, world))
      .find((answer) => answer !== undefined);
    if (refusal) return refusal;
    for (const [each, lent] of ridden) {
      effects.endOn(each, 'ridden', world);
      world.record(Character, each, AspectAssumed({ aspect: lent }));
    }
    return { ...aspect, usesLeft };
  },
});
