import {
  defineCommand,
  Field,
  field,
  invalidField,
  Optional,
  Refusal,
  refuse,
  type Scene,
  type Span,
} from '@leyline/kernel';
import { checkConsent } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { checkConscious } from '../characters/health.js';
import { endAfter } from '../end-after.js';
import { halves } from '../fields.js';
import { AspectAssumed } from './aspect-events.js';
import { chosenCreature } from './choose-aspect.js';
import {
  Aspect,
  aspectsPerDay,
  checkUnridden,
  POWERS,
  presentVaudin,
  type AspectPower,
  type Creature,
} from './service.js';

const MOST_VASSALS = 35;

const SCORE_LENT = { attacks: 'str', movement: 'dex', body: 'con', quality: null } as const;

class Gift {
  @Field(
    field.word(POWERS),
    'Attacks and Strength, movement and Dexterity, body and Constitution, or a quality',
  )
  power!: AspectPower;
  @Optional(field.name, 'For `quality`: which category of special quality') quality?: string;
}

class Vassal extends Gift {
  @Field(field.ref(Character)) character!: string;
  @Field(halves(0.5, 20), 'Of the member of the hive that it stands for') cr!: number;
}

class AssumeAspect extends Gift {
  @Field(field.actor) character!: string;
  @Field(field.openWord()) creature!: string;
  @Optional(field.span, 'By default, until EndAspect or a rest') duration?: Span;
  @Optional(field.listOf(field.nested(Vassal), MOST_VASSALS), 'For a hive: those who share its CR')
  vassals?: Vassal[];
}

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

function checkVassal(vassal: Vassal, index: number, vaudin: Character, world: Scene): Refusal | undefined {
  const character = world.get(Character, vassal.character);
  const hindrance = () => checkConscious(character) ?? checkUnridden(character);
  return checkGift(vassal, `vassals.${index}.`) ?? checkConsent(character.id, vaudin, world, { hindrance });
}

export const assumeAspect = defineCommand({
  name: 'AssumeAspect',
  summary:
    'Lets the loa ride a vaudin, with one power of a chosen creature. Potions and task spirits fail meanwhile.',
  role: 'player',
  body: AssumeAspect,
  result: Type.Object({ ...Aspect.properties, usesLeft: Type.Integer() }),
  decide(command, world) {
    const { character: id, vassals = [] } = command;
    const hive = vassals.map(({ character }) => character);
    if (new Set([id, ...hive]).size <= hive.length) {
      return invalidField('vassals', 'must name neither the vaudin nor anyone twice');
    }
    const until = checkGift(command, '') ?? endAfter(command.duration, world);
    if (until instanceof Refusal) return until;
    const vaudin = presentVaudin(id, world);
    if (vaudin instanceof Refusal) return vaudin;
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
    if (aspect.hitPoints !== null && aspect.hitPoints <= vaudin.damage) {
      return refuse(
        'too-wounded',
        `${vaudin.name}’s wounds would fell the ${choice.creature}. Heal, or take another power.`,
      );
    }
    world.record(Character, id, AspectAssumed({ aspect }));
    for (const vassal of vassals) {
      const lent = { ...aspectOf({ ...choice, statistics: null }, vassal), cr: vassal.cr, lentBy: id };
      world.record(Character, vassal.character, AspectAssumed({ aspect: lent }));
    }
    return { ...aspect, usesLeft };
  },
});
