import {
  chance,
  chanceOf,
  counted,
  defineCommand,
  defineEvent,
  field,
  nullable,
  objectShowing,
  on,
  optional,
  plays,
  quantity,
  range,
  Refusal,
  refuse,
  required,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { subjectsField, sumOf } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { saves } from '../effects/checks.js';
import { changeEnergy } from '../health/energy.js';
import { wound } from '../health/health.js';
import { Character, has, inPlay } from '../sheet/character.js';
import { PurchaseDc } from '../spells/spell.js';

const HIT_POINTS = 5;
const DAMAGE_REDUCTION = 6;
const FORTITUDE_DC = 12;

const Burst = objectShowing(['damage', 'radius', 'fortitudeDc'], {
  damage: Type.Integer({ description: 'Electric' }),
  radius: quantity('feet', { description: 'In feet' }),
  fortitudeDc: Type.Integer({ description: 'For half' }),
});

const Wreckage = Type.Object({
  hitPoints: Type.Integer(),
  burst: nullable(Burst, { description: 'Leyline deals it to those who are `caught`' }),
});

const ConverterBought = defineEvent(
  'ConverterBought',
  'The character has a life force converter.',
  { capacity: Type.Integer(), hitPoints: Type.Integer(), purchaseDc: PurchaseDc },
  {
    shownTo: { owner: ['capacity', 'hitPoints', 'purchaseDc'] },
    tell: ({ capacity, purchaseDc }, { subject }) =>
      `${subject} bought a converter for ${capacity} energy, at purchase DC ${purchaseDc}.`,
  },
);

const ConverterDamaged = defineEvent(
  'ConverterDamaged',
  'The converter was harmed, and at 0 hit points destroyed.',
  Wreckage.properties,
  {
    shownTo: { owner: ['hitPoints', 'burst'] },
    tell({ hitPoints, burst }, { subject }) {
      if (hitPoints > 0)
        return `The converter of ${subject} was left with ${counted(hitPoints, 'hit point')}.`;
      return `The converter of ${subject} ${burst ? `burst, for ${burst.damage} damage` : 'broke'}.`;
    },
  },
);

export const converterReducers = [
  on(ConverterBought, (character: Character, { capacity, hitPoints }) => ({
    ...character,
    converter: { capacity, hitPoints },
  })),
  on(ConverterDamaged, (character: Character, { hitPoints }) => ({
    ...character,
    converter: character.converter && hitPoints > 0 ? { ...character.converter, hitPoints } : null,
  })),
];

export function noConverter({ name }: Character): Refusal {
  return refuse('no-converter', `${name} has no life force converter. Buy one first.`).pointingTo(
    'BuyConverter',
  );
}

class BuyConverter extends withFields({
  character: field.actor,
  capacity: required(field.integer(1, 1000), 'The most energy that it can hold'),
}) {}

export const buyConverter = defineCommand({
  name: 'BuyConverter',
  summary: 'Buys the device that turns a donor’s health or hit points into stored energy.',
  presentation: {
    title: 'Buy a converter',
    topic: 'Energy',
    keywords: 'device sacrifice',
    use: 'seldom',
    startsFrom: { character: { converter: false } },
    headlines: [['The converter is bought', 'plain']],
    leads: ['purchaseDc'],
  },
  role: 'player',
  body: BuyConverter,
  result: Type.Object({ purchaseDc: PurchaseDc }),
  decide({ character, capacity }, world) {
    const buyer = world.get(Character, character);

    if (buyer.converter)
      return refuse('already-held', `${buyer.name} has a converter. Detonate it to make way for another.`);
    const purchaseDc = 14 + 2 * Math.ceil(capacity / 10);
    world.record(Character, character, ConverterBought({ capacity, hitPoints: HIT_POINTS, purchaseDc }));
    return { purchaseDc };
  },
});

const BURST_ROLLS = {
  burstDice: { title: 'Number of burst dice', sides: 4, count: 1 },
  burst: { title: 'Burst damage', sides: 4 },
  fortitude: { title: 'Fortitude save', sides: 20 },
  absorb: { title: 'Damage absorbed', sides: 100, rare: true },
};

class Blast extends withFields({
  caught: optional(subjectsField, 'Those within 5 feet, who take any burst'),
}) {}

function shock(id: string, faces: number[], world: RuleContext): void {
  const victim = world.get(Character, id);
  if (victim.retired || has(victim, 'dead')) return;
  const circumstances = ['electricity'];
  const percent = saves(id, 'fortitude', FORTITUDE_DC, world, circumstances) ? 50 : 100;
  wound(id, { faces, plus: 0, circumstances, percent }, 'burst', world);
}

function harm(
  holder: Character,
  points: number,
  { caught = [] }: Blast,
  world: RuleContext,
): Static<typeof Wreckage> | Refusal {
  const { id, converter, energy } = holder;
  if (!converter) return noConverter(holder);
  if (!caught.every((each) => plays(world.caller, each)))
    return refuse('forbidden', 'Only a Judge may say that another’s character is caught in the burst.');

  const hitPoints = Math.max(0, converter.hitPoints - points);
  if (hitPoints > 0 || energy.sacrificed === 0) {
    if (points > 0) world.record(Character, id, ConverterDamaged({ hitPoints, burst: null }));
    return { hitPoints, burst: null };
  }
  const faces = range(1, world.roll(Character, id, 'burstDice', 4)).map(() =>
    world.roll(Character, id, 'burst', 4),
  );
  const burst = { damage: sumOf({ faces, plus: 0 }), radius: 5, fortitudeDc: FORTITUDE_DC };
  world.record(Character, id, ConverterDamaged({ hitPoints, burst }));
  changeEnergy(id, { sacrificed: -energy.sacrificed }, 'detonation', world);
  for (const victim of new Set(caught)) shock(victim, faces, world);
  return { hitPoints, burst };
}

const BurstOdds = Type.Object({
  damages: Type.Array(Type.Object({ damage: Type.Integer(), chance: chance('The burst does this much') })),
  warnings: Warnings,
});

function burstOdds({ converter, energy }: Character, points: number): Static<typeof BurstOdds> {
  if (!converter || converter.hitPoints > points || energy.sacrificed === 0)
    return { damages: [], warnings: [] };
  const of = (damage: number) =>
    chanceOf(
      [4, 4, 4, 4, 4],
      (count, ...faces) => faces.slice(0, count).reduce((sum, face) => sum + face, 0) === damage,
    );
  return {
    damages: range(1, 16).map((damage) => ({ damage, chance: of(damage) })),
    warnings: ['The burst strikes all within 5 feet.'],
  };
}

class DetonateConverter extends withFields(Blast, { character: field.actor }) {}

export const detonateConverter = defineCommand({
  name: 'DetonateConverter',
  summary: 'Destroys the converter. Any energy in it bursts out, for 1d4 four-sided dice of damage.',
  presentation: {
    title: 'Detonate the converter',
    topic: 'Energy',
    keywords: 'destroy explode',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { converter: true } },
    headlines: [
      ['The converter bursts', 'bad', { burst: true }],
      ['The converter is destroyed', 'plain'],
    ],
    leads: ['burst'],
  },
  role: 'player',
  body: DetonateConverter,
  rolls: BURST_ROLLS,
  result: Wreckage,
  decide: (command, world) => harm(world.get(Character, command.character), HIT_POINTS, command, world),
  odds: {
    schema: BurstOdds,
    of: ({ character }, world) => burstOdds(world.get(Character, character), HIT_POINTS),
  },
});

class DamageConverter extends withFields(Blast, {
  character: required(field.ref(Character), 'Its holder'),
  damage: required(field.integer(1, 10_000), 'Before its damage reduction of 6'),
}) {}

export const damageConverter = defineCommand({
  name: 'DamageConverter',
  summary: 'Strikes a converter, which has 5 hit points and bursts when they are gone.',
  presentation: {
    title: 'Damage the converter',
    topic: 'Energy',
    keywords: 'strike attack',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { converter: true } },
    headlines: [
      ['The converter bursts', 'bad', { burst: true }],
      ['The converter holds', 'plain', { hitPoints: { atLeast: 1 } }],
      ['The converter is destroyed', 'warn'],
    ],
    leads: ['burst', 'hitPoints'],
  },
  role: 'judge',
  body: DamageConverter,
  rolls: BURST_ROLLS,
  result: Wreckage,
  decide(command, world) {
    const { character, damage } = command;
    const holder = inPlay(character, world);
    return holder instanceof Refusal
      ? holder
      : harm(holder, Math.max(0, damage - DAMAGE_REDUCTION), command, world);
  },
  odds: {
    schema: BurstOdds,
    of: ({ character, damage }, world) =>
      burstOdds(world.get(Character, character), damage - DAMAGE_REDUCTION),
  },
});
