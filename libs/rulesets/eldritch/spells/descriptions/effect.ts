import { own, wordKey, type Issue } from '@leyline/kernel';
import type { Shade } from '../../words/magic.js';
import { SPELL_LIST } from '../list/index.js';
import type { Spell } from '../spell.js';
import { DESCRIPTIONS } from './book/index.js';
import type { Change } from './changes.js';
import { REMEDY_SPELLS } from './conditions.js';
import { OMISSIBLE, type Description, type Effect, type Variation } from './description.js';

/** A spell, and which of its forms is cast. */
export interface Form {
  readonly spell: Pick<Spell, 'id' | 'name' | 'shade' | 'types' | 'reversible' | 'listed'>;
  readonly reversed?: boolean;
  /** One of the options of the spell's choice, in any spelling. */
  readonly option?: string;
}

export interface FormEffect extends Effect {
  readonly name: string;
  /** It may differ from the list's: a reversed cure is black, and so are five of the symbols. */
  readonly shade: Shade;
  readonly option: string | null;
}

function varied(effect: Effect, { without = [], ...variation }: Variation): Effect {
  const kept: { -readonly [Part in keyof Effect]: Effect[Part] } = { ...effect };
  for (const part of without) kept[part] = undefined;
  return { ...kept, ...variation, figures: { ...kept.figures, ...variation.figures } };
}

/** The list has rows for some reverses, which the text describes only under the other spell's heading. */
const LISTED_REVERSES = new Map(
  SPELL_LIST.flatMap(({ name, shade }): [string, Description][] => {
    const description = DESCRIPTIONS.get(wordKey(name));
    if (!description?.reverse) return [];
    const { reverse, ...obverse } = description;
    const { name: reverseName, shade: reverseShade, ...variation } = reverse;
    const without = OMISSIBLE.filter((part) => variation[part] !== undefined);
    return [
      [
        wordKey(reverseName),
        { ...varied(obverse, variation), reverse: { ...obverse, name, shade, without } },
      ],
    ];
  }),
);

export function descriptionOf(spell: string): Description | undefined {
  return DESCRIPTIONS.get(spell) ?? LISTED_REVERSES.get(spell);
}

/** What is wrong with a command's `reversed` and `option`. The other functions expect a form with no issues. */
export function formIssues({ spell, reversed, option }: Form): Issue[] {
  if (reversed && !spell.reversible) {
    return [{ path: 'reversed', message: `must be left out, because ${spell.name} has no reverse` }];
  }
  if (option === undefined) return [];
  const options = descriptionOf(spell.id)?.choice?.options;
  if (!options)
    return [{ path: 'option', message: `must be left out, because ${spell.name} offers no choice` }];
  if (own(options, wordKey(option))) return [];
  return [{ path: 'option', message: `must be one of ${Object.keys(options).join(', ')}` }];
}

/** Undefined for a spell that the chapter does not describe. */
export function effectOf(form: Form): FormEffect | undefined {
  const [issue] = formIssues(form);
  if (issue) throw new Error(`A casting's ${issue.path} ${issue.message}.`);
  const description = descriptionOf(form.spell.id);
  if (!description) return undefined;
  const { choice, reverse, table, ...effect } = description;
  const option = choice ? wordKey(form.option ?? choice.usual) : null;
  const chosen = choice && option !== null ? own(choice.options, option) : undefined;
  const variations = [chosen, form.reversed ? reverse : undefined].filter((each) => each !== undefined);
  return { name: form.spell.name, shade: form.spell.shade, ...variations.reduce(varied, effect), option };
}

export function changesOf(form: Form): readonly Change[] {
  const effect = effectOf(form);
  if (effect) return effect.changes ?? [];
  const spell = REMEDY_SPELLS.find((remedy) => remedy === form.spell.id);
  return spell && !form.reversed ? [{ kind: 'remedy', spell, despiteSave: true }] : [];
}
