import type { Shade, SpellType } from '../words/magic.js';

/** What the checklists ask of a spell, besides its types. */
export const TRAITS = [
  'harms-only-undead',
  'conceals-black-magic',
  'commands-sapients-up-to-an-hour',
  'commands-sapients-over-an-hour',
  'causes-fear',
  'targets-only-evil',
  'phantasmal-killer',
  'reversed-to-harm',
  'reversed-against-good',
  'reaches-other-planes',
  'compels-lawful-or-sapient-neutrals',
  'summons-chaotic-creatures',
  'invisible-or-inaudible',
  'can-be-disbelieved',
  'affects-objects',
  'affects-unwilling',
] as const;
export type Trait = (typeof TRAITS)[number];

interface Check {
  readonly shade: Shade;
  readonly types: readonly SpellType[];
  /** It needs one of these, if there are any. */
  readonly traits?: readonly Trait[];
  readonly unless?: Trait;
  readonly reason: string;
}

/** In the book's order, and the first that fits decides. The white list is what these leave. */
const CHECKLIST: readonly Check[] = [
  {
    shade: 'black',
    types: ['death', 'necromancy'],
    unless: 'harms-only-undead',
    reason: 'It deals in death or necromancy.',
  },
  { shade: 'black', types: ['detection'], traits: ['conceals-black-magic'], reason: 'It hides black magic.' },
  {
    shade: 'black',
    types: ['enchantment'],
    traits: ['commands-sapients-over-an-hour'],
    reason: 'It holds a sapient will for over an hour.',
  },
  {
    shade: 'black',
    types: ['enchantment'],
    traits: ['causes-fear'],
    unless: 'targets-only-evil',
    reason: 'It frightens others than the evil.',
  },
  {
    shade: 'black',
    types: ['illusion'],
    traits: ['phantasmal-killer'],
    reason: 'It sends a phantasm to kill.',
  },
  { shade: 'black', types: ['healing'], traits: ['reversed-to-harm'], reason: 'It turns healing to harm.' },
  {
    shade: 'black',
    types: ['protection'],
    traits: ['reversed-to-harm', 'reversed-against-good'],
    reason: 'It turns protection against its target or the good.',
  },
  {
    shade: 'black',
    types: ['summoning'],
    traits: ['reaches-other-planes', 'compels-lawful-or-sapient-neutrals', 'summons-chaotic-creatures'],
    reason: 'It calls on other planes, on the Chaotic, or on servants who have no choice.',
  },

  { shade: 'grey', types: ['blast'], reason: 'It is a blast.' },
  {
    shade: 'grey',
    types: ['enchantment'],
    traits: ['commands-sapients-up-to-an-hour'],
    reason: 'It holds a sapient will for an hour or less.',
  },
  {
    shade: 'grey',
    types: ['enchantment'],
    unless: 'targets-only-evil',
    reason: 'It enchants others than the evil.',
  },
  {
    shade: 'grey',
    types: ['illusion'],
    traits: ['invisible-or-inaudible', 'can-be-disbelieved'],
    reason: 'It is an illusion that hides someone, or that can be seen through.',
  },
  {
    shade: 'grey',
    types: ['movement'],
    traits: ['affects-objects', 'affects-unwilling'],
    reason: 'It moves objects or the unwilling.',
  },
  {
    shade: 'grey',
    types: ['transmogrification'],
    traits: ['affects-unwilling'],
    reason: 'It changes the unwilling.',
  },
  { shade: 'grey', types: ['wall'], reason: 'It is a wall.' },
];

export function shadeByChecklist(
  types: readonly SpellType[],
  traits: readonly Trait[],
): { shade: Shade; reason: string } {
  const { shade = 'white', reason = 'Nothing makes it black or grey.' } =
    CHECKLIST.find(
      (check) =>
        check.types.some((type) => types.includes(type)) &&
        (check.traits?.some((trait) => traits.includes(trait)) ?? true) &&
        !traits.some((trait) => trait === check.unless),
    ) ?? {};
  return { shade, reason };
}
