import { addsTo, bars, perLevel, rounds, stepped, turns, type Amount } from '@leyline/mechanics';
import type { Later } from '../../../characters/later.js';
import type { Circumstance, Trait } from '../../../words/vocabulary.js';
import type { Choice, Descriptions, Parts } from '../description.js';
import {
  BY_SIZE,
  concentrating,
  diameter,
  diePerLevel,
  eachRound,
  halves,
  harm,
  later,
  lay,
  lessens,
  LEVEL,
  negates,
  partial,
  radius,
  remedy,
  until,
  type Laying,
} from '../notation.js';

type LaterSave = Omit<Extract<Later, { kind: 'save' }>, 'kind'>;

// A later deed does not take its spell's types, so each says that it is a blast.
const BLAST_SAVE: LaterSave = { versus: 'blast', by: ['blast'] };
const POISON_SAVE: LaterSave = { versus: 'death', by: ['blast', 'poison'] };

const burn = (amount: Amount, by: Circumstance): Later => ({ kind: 'harm', amount, by: ['blast', by] });

const DEAFENED = lay('deaf', {
  lasts: 'until-ended',
  curedBy: [],
  endsWhen: ['died'],
  course: eachRound({ kind: 'save', ...BLAST_SAVE }),
});

const QUENCHES = remedy('quench-flame', { save: 'either', except: ['dead'] });
const TUMBLES = harm({ rolledCount: 4, sides: 4 }, { only: ['tiny'] });

/** So that the caster concentrates even while no one is in the way. */
const KEPT_UP = lay('enchanted', { on: 'caster', save: 'either', sustained: true, triggered: false });

/** Ruling: a subject stays in the area until EndEffect says that it has left. */
const engulfs = (rest: Laying) => lay('engulfed', { save: 'either', dismissible: true, ...rest });

const ACID_PROOF: Trait[] = ['construct', 'metal', 'stone'];

const acid = (...amounts: Amount[]): Laying => ({
  lasts: rounds(amounts.length + 1),
  course: amounts.map((amount, index) => ({ after: rounds(index + 1), does: [burn(amount, 'acid')] })),
  curedBy: [],
  dismissible: true,
  except: ACID_PROOF,
});

const COMING_AND_GOING = 'Apply the spell for one who enters it, and end the effect for one who leaves.';
const NATURAL_GROUND = 'It needs soil, sand, silt, clay or unworked rock.';
const OPEN_AIR = 'It needs open air or a draught.';
const BARRIER = 'A barrier takes the blow first, and what breaks lets the rest through.';
const FIRES = 'It lights what will burn, harms objects, and melts the softer metals.';
const GUST =
  'The table tells who is moved or felled, and what befalls a flier. Damage to the tiny is nonlethal. Bare flames go out, lanterns half the time, and loose things and vapors blow about.';

const WIND = {
  of: 'What a failed save does, by size',
  rows: {
    tiny: 'Rolled 1d4 × 10 feet, for 1d4 nonlethal damage each 10; in flight, 2d6 × 10 feet and 2d6 nonlethal',
    small: 'Knocked prone; in flight, driven back 1d6 × 10 feet',
    'man-sized': 'In flight, driven back 1d6 × 5 feet',
    large: 'Nothing',
  },
};

const NO_SAVE = negates('blast', { only: [], note: 'None is thrown.' });

/** As many as a command can name. */
const ANY_NUMBER = 30;

const seafaring = (target: number): Parts => ({ figures: { 'Seafaring throw needed': target } });

const sparks = (amount: Amount): Parts => ({ effects: [harm(amount, { by: ['fire'], halvedBySave: true })] });

/** The dice and the radius of the impact. */
const WEIGHTS: Record<string, [dice: number, feet?: number]> = {
  'under-4-stone': [1],
  'from-4-stone': [2],
  'from-8-stone': [3, 5],
  'from-15-stone': [4, 10],
  'from-30-stone': [5, 15],
  'from-60-stone': [6, 15],
  'from-120-stone': [8, 15],
  'from-240-stone': [10, 20],
};

/** Each weight hurts the one who is flung, the one whom it strikes, and perhaps those nearby. Each saves differently. */
const IMPACTS = Object.entries(WEIGHTS).flatMap(([weight, [count, feet]]): [string, Parts][] => {
  const flung: Parts = { effects: [harm({ count, sides: 6 })], ...(feet && { area: radius(feet) }) };
  const near: [string, Parts] = [`near-${weight}`, { ...flung, save: negates('blast'), targets: ANY_NUMBER }];
  return [[weight, flung], [`struck-${weight}`, { ...flung, save: NO_SAVE }], ...(feet ? [near] : [])];
});

/** For a thing whose magic adds to its bearer's save. */
function byMagicBonus(of: string, partsFor: (modifier: number) => Parts): Choice {
  const options = [0, 1, 2, 3].map(
    (bonus) => [bonus ? `plus-${bonus}` : 'ordinary', partsFor(bonus)] as const,
  );
  return { of, usual: 'ordinary', options: Object.fromEntries(options) };
}

const shattering = (modifier: number): Parts => ({
  save: negates('death', { modifier, note: 'The wielder saves for each weapon, and adds its magic bonus.' }),
});

function slagging(modifier: number): Parts {
  const course = eachRound(
    { kind: 'save', versus: 'blast', modifier, by: ['blast', 'fire'] },
    { ...burn('1d6', 'fire'), save: 'failed' },
  );
  const note = 'Made each round, with the armor’s magic bonus; a success ends the spell.';
  return {
    save: negates('blast', { modifier, note }),
    effects: [
      harm('1d6', { by: ['fire'], eachRound: true }),
      lay('burning', {
        sustained: true,
        course,
        except: ['metal'],
        hooks: [bars(['action', 'magic'], 'cannot-act')],
      }),
      lay('burning', { sustained: true, course, only: ['metal'], hooks: [addsTo(['armorClass'], -1)] }),
    ],
  };
}

export const BLASTS: Descriptions = {
  'arrows-of-the-sun': {
    summary: 'Friendly archers’ arrows burn for one volley.',
    range: 120,
    duration: rounds(1),
    figures: {
      arrows: perLevel(20),
      'extra fire damage of each hit': later('1d6'),
      'extra damage of each hit by a unit in mass battle': 1,
      'range in battle hexes': 6,
    },
    effects: [harm('1d6', { by: ['fire'], triggered: true })],
    leftToJudge:
      'Which arrows are shot within the round and hit, and all of a mass battle. Apply the spell for the fire of each hit.',
  },
  'battering-ram': {
    summary: 'An unseen blow breaks wood or stone, and the splinters wound those beside it.',
    range: 90,
    duration: 'instantaneous',
    area: radius(5),
    save: halves('blast'),
    figures: { 'structural damage': '1d4' },
    effects: [harm('5d6', { halvedBySave: true })],
    leftToJudge:
      'What it does to the wood or stone. It cannot be aimed at a creature or at open ground, nor at a floor but from a story above. The subjects are those beside the blow.',
  },
  'blinding-flash': {
    summary: 'A burst of light leaves those in it sightless for a while.',
    range: 60,
    duration: rounds(LEVEL),
    area: radius(10),
    save: negates('blast'),
    effects: [lay('blind', { curedBy: ['dispel-magic', 'cure-blindness'] })],
  },
  'boil-blood': {
    summary: 'Scalds a living creature from within; one that it fells bursts.',
    range: 150,
    duration: 'instantaneous',
    targets: 1,
    save: halves('blast', { note: 'A save also avoids a round’s stun.' }),
    figures: { 'damage within 5 feet of the burst, halved by a save': later('1d6') },
    effects: [
      harm('8d8', { by: ['fire'], halvedBySave: true, burstsAtZero: true, only: ['living'] }),
      lay('stunned', { lasts: rounds(1), curedBy: [], only: ['living'], endsWhen: ['died'] }),
    ],
    choice: {
      of: 'The spell, or what follows it',
      usual: 'boiling',
      options: {
        boiling: {},
        burst: {
          area: radius(5),
          targets: ANY_NUMBER,
          save: halves('blast'),
          effects: [harm('1d6', { halvedBySave: true, triggered: true })],
        },
      },
    },
    leftToJudge:
      'Who and what is within 5 feet of a burst. Apply the spell with the option “burst” for them.',
  },
  'burning-sparks': {
    summary: 'A fire spits embers at whomever the caster picks beside it; a bigger fire hurts more.',
    range: 30,
    duration: 'instantaneous',
    area: radius(5),
    save: halves('blast'),
    choice: {
      of: 'The fire',
      usual: 'torch',
      options: {
        candle: { ...sparks(1), targets: 1 },
        torch: sparks('1d3'),
        campfire: sparks('1d6'),
        'small-bonfire': sparks('2d6'),
        'large-bonfire': sparks('4d6'),
      },
    },
    leftToJudge: 'Whether there is a fire, how big, and who is within 5 feet of it.',
  },
  'capsizing-wave': {
    summary: 'A great wave breaks over a ship and washes its deck clear, unless the captain steers through.',
    range: 150,
    duration: 'instantaneous',
    area: { shape: 'block', length: 150, width: 4, height: 15 },
    save: negates('blast', { note: 'For each of the crew on deck; a failure also goes overboard.' }),
    figures: {
      'structural damage, halved by steering through': { count: 1, sides: 4, plus: 4, times: 10 },
      'Seafaring bonus of a master mariner': 5,
      'rounds for a wrecked ship to sink': later('1d10'),
    },
    choice: {
      of: 'The ship’s speed in feet a round',
      usual: '60',
      options: {
        30: seafaring(19),
        45: seafaring(17),
        60: seafaring(15),
        90: seafaring(13),
        120: seafaring(11),
        150: seafaring(5),
      },
    },
    effects: [harm('1d6')],
    leftToJudge:
      'The captain’s Seafaring throw, the harm to the ship, its sinking, and the swimming. The subjects are the crew on deck, and only if the captain fails or does not try. Those who are hurt go overboard.',
  },
  'cloud-of-poison': {
    summary: 'A heavy, drifting gas kills the weak and sickens the rest; it needs open air or a draught.',
    range: 'special',
    duration: turns(6),
    area: diameter(30),
    save: partial('poison', {
      hitDice: { most: 4 },
      note: 'Each round, those under 5 Hit Dice save or die.',
    }),
    figures: { 'feet drifted each round': 20 },
    effects: [
      harm(1, { by: ['poison'], eachRound: true, save: 'either', only: ['living'] }),
      engulfs({
        only: ['living'],
        hitDice: { least: 5 },
        endsWhen: ['felled'],
        course: eachRound(burn(1, 'poison')),
      }),
      engulfs({
        only: ['living'],
        hitDice: { most: 4 },
        course: eachRound(burn(1, 'poison'), { kind: 'die', unlessSaved: POISON_SAVE }),
      }),
      { kind: 'slay', leavesCorpse: true, only: ['living'], hitDice: { most: 4 } },
    ],
    leftToJudge: `${OPEN_AIR} It drifts away from the caster and sinks downhill; a strong wind or thick growth breaks it up. ${COMING_AND_GOING}`,
  },
  'cone-of-frost': {
    summary: 'Icy water sprays from the hands, and puts out small fires.',
    range: 0,
    duration: 'instantaneous',
    area: { shape: 'cone', length: 60, width: 30 },
    save: halves('blast'),
    effects: [harm('6d4', { by: ['cold'], halvedBySave: true }), QUENCHES],
    leftToJudge: 'It harms objects, and puts out torches and campfires.',
  },
  'earths-excrescence': {
    summary: 'Bare earth or unworked rock erupts, pelting and felling those on it.',
    range: 60,
    duration: 'instantaneous',
    area: diameter(15),
    save: halves('blast', { note: 'A save also avoids a fall, as does being huge or larger.' }),
    effects: [harm('3d6', { halvedBySave: true })],
    leftToJudge: `${NATURAL_GROUND} Those who fail the save fall down, unless they are huge or larger.`,
  },
  'earths-maw': {
    summary: 'A pit opens in bare earth or unworked rock.',
    range: 60,
    duration: until('filled or dispelled'),
    area: { shape: 'block', length: 10, width: 10, height: 10 },
    save: negates('blast'),
    figures: { 'damage to those inside when it is dispelled, unless they save': later('1d6') },
    effects: [harm('1d6')],
    leftToJudge: `${NATURAL_GROUND} The pit stays until it is filled or dispelled, and one who flies does not fall in. A dispelling throws those inside out: apply the spell for them, and any who fail lie prone.`,
  },
  // Ruling: the damage is rolled once for all the targets, as for any other spell with an area.
  'fangs-of-the-earth': {
    summary: 'Stone spikes stab up from natural ground at chosen foes, then crumble.',
    range: 120,
    duration: 'instantaneous',
    area: diameter(30),
    attackThrow: true,
    targets: LEVEL,
    effects: [harm('5d6')],
    leftToJudge: `${NATURAL_GROUND} The subjects are those whom the caster’s attack throws hit.`,
  },
  // Ruling: the example has 1,200 lb deal 8d6, which the table's column of pounds denies. Its column of stone
  // agrees, at the text's 10 lb to the stone, if a weight between two rows takes the heavier. So stone decides.
  'force-of-impetus': {
    summary:
      'Hurls several light things or one heavy one; the weight sets the harm to it and to what it hits.',
    range: 60,
    duration: 'instantaneous',
    targets: LEVEL,
    save: negates('spells', {
      note: 'Against being flung. Those only near the impact save versus Blast for no damage.',
    }),
    figures: {
      'feet flung': 20,
      'most stone for each of several': perLevel(2),
      'most stone for one alone': { timesLevelSquared: 2 },
      'modifier to aimed throws for each past the first': -1,
      'damage to a point of structural damage': 5,
    },
    choice: {
      of: 'The weight flung, and how it meets the subjects',
      usual: 'from-15-stone',
      options: Object.fromEntries(IMPACTS),
    },
    leftToJudge:
      'Weights, attack throws, where things land, and harm to objects. The plain options are for those who are flung at something hard, “struck” for whoever is hit, and “near” for those around. Apply the spell for all but the first.',
  },
  'gusting-gale': {
    summary: 'A steady wind bowls over the small, halts the man-sized and snuffs flames; it needs open air.',
    range: 0,
    duration: concentrating(rounds(LEVEL)),
    area: { shape: 'line', length: 60, width: 10 },
    save: negates('blast'),
    figures: { 'modifier to missile attacks and to hearing': -4, 'percent chance to blow out a lantern': 50 },
    table: WIND,
    effects: [TUMBLES, QUENCHES, engulfs({ sustained: true, hooks: [addsTo(['hearNoise'], -4)] }), KEPT_UP],
    leftToJudge: `${OPEN_AIR} ${GUST} Missiles in it or through it are at −4. ${COMING_AND_GOING}`,
  },
  'ice-storm': {
    summary: 'Cutting hail falls from above, and halves the pace of those who cross it.',
    range: 240,
    duration: rounds(1),
    area: diameter(20),
    save: halves('blast'),
    effects: [harm(diePerLevel(4), { by: ['cold'], halvedBySave: true })],
    leftToJudge: `It halves movement and harms objects. Apply the spell for one who enters it. ${BARRIER}`,
  },
  inferno: {
    summary: 'A standing blaze of elemental fire burns all within it and melts soft metals.',
    range: 150,
    duration: rounds(LEVEL),
    area: { shape: 'cylinder', diameter: 30, height: 10 },
    figures: { 'structural damage a round to each 10-foot square': 1 },
    effects: [
      harm('1d10', { by: ['fire'], eachRound: true }),
      engulfs({ course: eachRound(burn('1d10', 'fire')) }),
    ],
    leftToJudge: `${FIRES} ${COMING_AND_GOING} Give a newcomer the rounds that are left as the “level”.`,
  },
  'kindle-flame': {
    summary: 'Sets tinder, cloth or hair alight, even when wet.',
    range: 15,
    duration: 'instantaneous',
    area: diameter(5, 'sphere'),
    save: negates('blast', { note: 'Only when it is aimed at a creature’s hair or clothes.' }),
    figures: { 'rounds alight, unless a round is spent to smother it': later('1d4+1') },
    effects: [
      harm('1d8', { by: ['fire'], eachRound: true }),
      lay('burning', {
        lasts: rounds('1d4+1'),
        course: eachRound(burn('1d8', 'fire')),
        curedBy: ['quench-flame'],
        dismissible: true,
      }),
    ],
    reverse: {
      name: 'Quench Flame',
      summary: 'Puts out whatever is burning in a small space.',
      without: ['save', 'figures'],
      effects: [QUENCHES],
    },
    leftToJudge:
      'Which things catch or go out, and how long a large one burns. End the effect for one who has spent a round rolling on the ground or in water.',
  },
  'noxious-cloud': {
    summary: 'An opaque stench leaves those in it able only to stagger out; it needs open air or a draught.',
    range: 30,
    duration: rounds(LEVEL),
    area: { shape: 'block', length: 20, width: 20, height: 20 },
    save: negates('poison', { note: 'Made again each round in the cloud.' }),
    figures: { 'rounds of nausea after leaving': later('1d4+1') },
    effects: [
      lay('nauseated', {
        only: ['living'],
        onEnd: [{ kind: 'lay', condition: 'nauseated', lasts: rounds('1d4+1') }],
      }),
      engulfs({
        only: ['living'],
        save: 'made',
        course: eachRound({
          kind: 'become',
          condition: 'nauseated',
          lingers: rounds('1d4+1'),
          unlessSaved: POISON_SAVE,
        }),
      }),
    ],
    leftToJudge: `${OPEN_AIR} No one sees into it or through it. ${COMING_AND_GOING}`,
  },
  'phoenix-aura': {
    summary:
      'Flames wreathe the caster and burn all who come close; the caster may spend them in one explosion.',
    range: 0,
    duration: until('it explodes', rounds(LEVEL)),
    area: radius(5),
    save: partial('blast', { only: [], note: 'Only against the explosion, which it halves.' }),
    figures: {
      'damage of the explosion': later('4d6'),
      'more damage for each round that was left': later('1d6'),
      'radius of the explosion in feet': 10,
    },
    effects: [
      harm('1d6', { by: ['fire'], eachRound: true, save: 'either', sparesCaster: true }),
      lay('enchanted', {
        on: 'caster',
        save: 'either',
        triggered: false,
        curedBy: ['dispel-magic', 'phoenix-aura'],
        endsWhen: ['died'],
      }),
    ],
    choice: {
      of: 'The spell, or what follows it',
      usual: 'aura',
      options: {
        aura: {},
        explosion: {
          area: radius(10),
          save: halves('blast'),
          effects: [
            harm('4d6', {
              by: ['fire'],
              halvedBySave: true,
              diePerRoundLeft: true,
              sparesCaster: true,
              triggered: true,
            }),
            remedy('phoenix-aura', { on: 'caster', save: 'either', triggered: true }),
          ],
        },
      },
    },
    leftToJudge:
      'Who and what is near the caster. Apply the spell in each later round for those within 5 feet, and with the option “explosion” when the caster spends a round on that.',
  },
  'pillar-of-fire': {
    summary: 'A shaft of flame comes down from the sky; a roof takes the blow first.',
    range: 150,
    duration: 'instantaneous',
    area: { shape: 'cylinder', diameter: 20, height: 40 },
    save: halves('blast'),
    effects: [harm('5d8', { by: ['fire'], halvedBySave: true })],
    leftToJudge: BARRIER,
  },
  'rain-of-vitriol': {
    summary: 'Falling rain turns to acid that keeps burning until washed off; stone and metal are safe.',
    range: 180,
    duration: rounds(1),
    area: radius(10),
    save: lessens('blast'),
    figures: {
      'damage in the second round': later('2d4'),
      'damage in the third round, or the second after a save': later('1d4'),
      'damage spared by an action to wipe it off': later('1d4'),
    },
    effects: [
      harm('3d4', { by: ['acid'], onSave: '2d4', except: ACID_PROOF }),
      lay('burning', acid('2d4', '1d4')),
      lay('burning', { ...acid('1d4'), save: 'made' }),
    ],
    choice: {
      of: 'The spell, or what follows it',
      usual: 'rain',
      options: {
        rain: {},
        wiped: {
          save: NO_SAVE,
          effects: [
            lay('protected', {
              triggered: true,
              again: 'adds',
              lasts: rounds(2),
              curedBy: [],
              pool: '1d4',
              hooks: [{ kind: 'absorb', against: ['acid'], each: 1 }],
            }),
          ],
        },
      },
    },
    leftToJudge:
      'It needs a rainstorm overhead. Apply the spell for one who enters it, and with the option “wiped” for one who is cleaned; end the effect for one who gets wholly under water.',
  },
  'scouring-zephyr': {
    summary: 'A gritty gust flays those before the caster and snuffs flames; it needs open air.',
    range: 0,
    duration: 'instantaneous',
    area: { shape: 'cone', length: 60, width: 10 },
    save: halves('blast'),
    figures: { 'percent chance to blow out a lantern': 50 },
    table: WIND,
    effects: [harm('7d4', { halvedBySave: true }), TUMBLES, QUENCHES],
    leftToJudge: `${OPEN_AIR} ${GUST}`,
  },
  'shatter-blade': {
    summary: 'Breaks weapons without hurting those who hold them.',
    range: 30,
    duration: 'instantaneous',
    targets: stepped(1, [6, 11]),
    ...shattering(0),
    choice: byMagicBonus('The weapon', shattering),
    leftToJudge:
      'A subject who is “affected” loses a weapon, and is not hurt. Apply the spell for a further weapon of the same wielder.',
  },
  'slag-armor': {
    summary: 'Metal armor melts by degrees, and its wearer can only struggle out of it.',
    range: 90,
    duration: 'concentration',
    targets: 1,
    ...slagging(0),
    choice: byMagicBonus('The armor', slagging),
    figures: { 'Armor Class lost each round': 1, 'rounds to shed each stone of armor': 1 },
    leftToJudge:
      'The armor must be metal. It loses a point of Armor Class for each failed save, and is gone at 0; unworn, it saves as a normal man. End the effect once it is gone or shed.',
  },
  'sling-stone': {
    summary: 'Pebbles or bullets at hand fly at one foe or at many.',
    range: 180,
    duration: 'instantaneous',
    attackThrow: true,
    targets: LEVEL,
    table: {
      of: 'Stones lying within 5 feet',
      rows: {
        'rubbled room': '2d10',
        'cluttered room': '1d10',
        'sparse room': '1d6',
        'empty room': '1d6 - 3',
        'barrens, desert or mountains': '1d10',
        'hills, jungle, scrub or woods': '1d6',
        'clear, grass or swamp': '1d3',
      },
    },
    effects: [harm('1d4', { strikes: LEVEL })],
    leftToJudge:
      'The attack throws, and whether enough bits of clay, stone or metal, of 8 ounces at most, are at hand. Send “hits” if some miss, or are not shared out evenly.',
  },
  'sorcerous-blast': {
    summary: 'A missile of raw power bursts at a chosen spot, or at the first thing in its way.',
    range: 150,
    duration: 'instantaneous',
    area: diameter(20),
    save: halves('blast'),
    effects: [harm('5d6', { halvedBySave: true })],
    leftToJudge: `Harm to objects, and the attack throw to send it through a narrow gap. ${BARRIER}`,
  },
  'sorcerous-bolt': {
    summary: 'A missile of raw power strikes one creature or thing.',
    range: 150,
    duration: 'instantaneous',
    targets: 1,
    save: halves('blast'),
    effects: [harm('5d6', { halvedBySave: true })],
    leftToJudge: 'Harm to an object.',
  },
  starfall: {
    summary: 'A meteor plunges to a chosen spot and bursts in flame; a roof sets it off early.',
    range: 240,
    duration: 'instantaneous',
    area: diameter(20, 'sphere'),
    save: halves('blast'),
    effects: [harm(diePerLevel(6), { by: ['fire'], halvedBySave: true })],
    leftToJudge: `${FIRES} To send it through a narrow gap takes an attack throw. ${BARRIER}`,
  },
  'sunder-structure': {
    summary: 'One blow of the staff brings down a wall, a bridge or a story, on whoever is there.',
    range: 'touch',
    duration: 'instantaneous',
    attackThrow: true,
    save: halves('blast', { note: 'For those caught in a collapse; no others are hurt.' }),
    figures: { 'structural damage': 250, 'Armor Class of wood': 2, 'Armor Class of stone': 6 },
    effects: [harm('5d6', { halvedBySave: true })],
    leftToJudge:
      'The attack throw, and the harm to the structure. A story that falls brings down those above. The subjects are those on or in what falls.',
  },
  thunderbolt: {
    summary: 'A stroke of lightning burns and deafens along its path, and may rebound from a wall.',
    range: 0,
    duration: 'instantaneous',
    area: { shape: 'line', length: 120, width: 5 },
    save: halves('blast', { note: 'A save also avoids deafness, which lasts until a later round’s save.' }),
    figures: { 'miles at which it is heard': 10 },
    effects: [harm(diePerLevel(6), { by: ['electricity'], halvedBySave: true }), DEAFENED],
    leftToJudge: `${FIRES} A barrier that holds may turn it back or aside, but it strikes no one twice.`,
  },
  thunderclap: {
    summary: 'A crash of noise hurts and deafens those beside it.',
    range: 60,
    duration: 'instantaneous',
    area: radius(5),
    save: halves('blast', { note: 'A save also avoids deafness, which lasts until a later round’s save.' }),
    figures: { 'miles at which it is heard': 10 },
    effects: [harm('1d6', { by: ['sonic'], halvedBySave: true }), DEAFENED],
    leftToJudge: 'Who hears it from afar.',
  },
  tremor: {
    summary: 'Natural ground quakes, toppling creatures and cracking buildings; deep water stops it.',
    range: 0,
    duration: 'concentration',
    save: negates('blast', { situational: BY_SIZE, note: 'Made each round.' }),
    figures: { 'structural damage a round to each 10-foot square': 1 },
    is: ['toppling'],
    choice: {
      of: 'Its shape',
      usual: 'circle',
      options: { circle: { area: radius(50) }, cone: { area: { shape: 'cone', length: 150, width: 100 } } },
    },
    effects: [
      harm('1d6', { eachRound: true }),
      // Concentration has no end of its own, and each round is an event.
      engulfs({
        sustained: true,
        lasts: turns(1),
        endsWhen: ['felled'],
        course: eachRound({
          kind: 'harm',
          amount: '1d6',
          by: ['blast'],
          unlessSaved: { versus: 'blast', by: ['blast', 'toppling'] },
        }),
      }),
      KEPT_UP,
    ],
    leftToJudge: `${NATURAL_GROUND} Water 5 feet deep stops it. Those who are hurt fall down, and buildings crack. ${COMING_AND_GOING}`,
  },
  'wave-of-earth': {
    summary: 'A swell rolls through natural ground and topples those in its way.',
    range: 0,
    duration: rounds(1),
    area: { shape: 'line', length: 120, width: 5, height: 5 },
    save: negates('blast', { situational: BY_SIZE }),
    is: ['toppling'],
    effects: [harm('1d6')],
    leftToJudge: `${NATURAL_GROUND} Any other ground stops it, as does water over 5 feet deep. Those who are hurt fall down. Apply the spell for one who enters its path.`,
  },
};
