import {
  DAY,
  defineCommand,
  field,
  hinted,
  invalid,
  invalidField,
  optional,
  quantity,
  quote,
  Refusal,
  refuse,
  required,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkCeremonialist, traditionIssues } from '../ceremony/traditions.js';
import { Character, inPlay } from '../characters/character.js';
import { ComponentsStored } from '../holdings/events.js';
import { checkRoom, gain, identifiedTrinket, lose, notHeld, OnItem } from '../holdings/holdings.js';
import { Lot, lotOf } from '../holdings/state.js';
import { talismanType } from '../holdings/talismans.js';
import { MOST_GP } from '../research/state.js';
import { Spell } from '../spells/spell.js';
import { TO_MOVE } from '../words/vocabulary.js';

const GP_IN_A_STONE = 60;
const COST_OF_A_STONE = 5;

const Metamphora = Type.Object({
  cost: quantity('gp', { description: 'Of new jars, in gp' }),
  weight: quantity('stone', { description: 'In stone' }),
});

function metamphoraFor({ value }: Lot) {
  const weight = Math.ceil(value / GP_IN_A_STONE);
  return { cost: COST_OF_A_STONE * weight, weight };
}

class AcquireComponents extends withFields({
  character: field.ref(Character),
  value: required(field.integer(1, MOST_GP, 'gp'), 'In gp'),
  name: optional(field.name, 'Such as mummy wrappings'),
  spell: optional(field.refByName(Spell), 'The ceremony whose trinkets they suit'),
  talismanType: optional(talismanType, 'The type whose talismans they suit'),
  tradition: hinted(optional(field.openWord(), 'The only tradition that they suit'), {
    suggests: { table: 'traditions' },
  }),
  metamphora: hinted(optional(field.flag, 'They are sealed in metamphora at once'), {
    title: 'Sealed in metamphora',
  }),
}) {}

export const acquireComponents = defineCommand({
  name: 'AcquireComponents',
  summary: 'Gives a character special components: for a ceremony, for a type of talisman, or miscellaneous.',
  presentation: {
    topic: 'Items',
    keywords: 'buy loot monster parts',
    headlines: [['The components are acquired', 'plain']],
    leads: ['lot'],
  },
  role: 'judge',
  body: AcquireComponents,
  result: Type.Object({ lot: Lot, metamphora: Type.Optional(Metamphora) }),
  decide(
    { character, value, name = 'special components', spell, talismanType, tradition, metamphora },
    world,
  ) {
    const issues = tradition === undefined ? [] : traditionIssues(tradition, 'tradition', world.rules);
    if (issues.length > 0) return invalid(issues);
    if (tradition !== undefined && spell === undefined && talismanType === undefined) {
      return invalidField(
        'tradition',
        'needs a spell or a talisman type: miscellaneous components are of no tradition',
      );
    }
    const holder = inPlay(character, world);
    const refusal = holder instanceof Refusal ? holder : checkRoom(holder);
    if (refusal) return refusal;
    const gained = {
      name,
      value,
      ...(spell !== undefined && { spell }),
      ...(talismanType && { talismanType }),
      ...(tradition !== undefined && { tradition }),
      exposure: metamphora ? null : { days: 0, checkAt: world.now + DAY },
    };
    const lot = gain(character, gained, { cause: 'found' }, world);
    return { lot, ...(metamphora && { metamphora: metamphoraFor(lot) }) };
  },
});

export const storeComponents = defineCommand({
  name: 'StoreComponents',
  summary: 'Seals a lot of components in metamphora, where they keep, and reports the jars’ cost and weight.',
  presentation: {
    topic: 'Items',
    keywords: 'metamphora jars preserve',
    use: 'seldom',
    startsFrom: { character: { specialComponents: true } },
    headlines: [['The components are sealed', 'plain']],
    leads: ['metamphora'],
  },
  role: 'player',
  body: OnItem,
  needs: TO_MOVE,
  result: Type.Object({ lot: Lot, metamphora: Metamphora }),
  decide({ character, item }, world) {
    const holder = world.get(Character, character);
    const lot = lotOf(holder, item);
    if (!lot) return notHeld(holder, 'lot of components');
    if (!lot.exposure)
      return refuse('already-stored', `${quote(lot.name)} will keep already. Name another lot.`);
    world.record(Character, character, ComponentsStored({ item, name: lot.name }));
    return { lot: { ...lot, exposure: null }, metamphora: metamphoraFor(lot) };
  },
});

export const salvageTrinket = defineCommand({
  name: 'SalvageTrinket',
  summary: 'Turns another’s identified trinket into components, worth its base cost, for the same ceremony.',
  presentation: {
    title: 'Salvage a trinket',
    topic: 'Items',
    keywords: 'dismantle components',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { trinkets: true } },
    headlines: [['The trinket is salvaged', 'plain']],
    leads: ['lot'],
  },
  role: 'player',
  body: OnItem,
  needs: TO_MOVE,
  result: Type.Object({ lot: Lot }),
  decide({ character, item }, world) {
    const holder = world.get(Character, character);
    const found = checkCeremonialist(holder) ?? identifiedTrinket(holder, item);
    if (found instanceof Refusal) return found;
    const { name, baseCost: value, trinket } = found;
    if (trinket.maker === character) {
      return refuse(
        'own-trinket',
        `Only another’s trinket can be salvaged, and ${quote(name)} is ${holder.name}’s own. Use or recharge it.`,
      );
    }
    lose(character, found, { cause: 'salvaged' }, world);
    const gained = { name, value, spell: trinket.spell, salvaged: true, exposure: null };
    return { lot: gain(character, gained, { cause: 'salvaged' }, world) };
  },
});
